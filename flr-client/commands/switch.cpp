#include "flr-client/commands/commands.h"
#include "flr-client/ui/merge_report.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/merge.h"
#include "flr-client/workcopy/update.h"
#include "lib/api/branch_calls.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

// Here a number means the branch of that name, if there is one.
api::Resolve::Reply resolve_as_branch(WorkingCopy& copy, const std::string& typed) {
  try {
    return resolve_target(copy, api::Resolve::head_of(typed));
  } catch (const Error& error) {
    if (error.code() != Code::kNotFound) {
      throw;
    }
  }
  return resolve_target(copy, {typed});
}

api::Resolve::Reply head_of(WorkingCopy& copy, const std::string& branch) {
  const std::string failure = "there is no branch " + quote(branch);
  try {
    api::Resolve::Reply target = resolve_as_branch(copy, branch);
    if (target.is_branch && !branch.empty()) {
      return target;
    }
  } catch (const Error& error) {
    if (error.code() != Code::kNotFound) {
      throw;
    }
    throw Error(Code::kNotFound, failure, "", "'flr branch' lists them; pass -c to create it");
  }
  throw Error(Code::kNotFound, failure, "that names a tag or a revision",
              "to look at it, run: flr update -r " + shell_word(branch));
}

int run_switch(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kChange);
  require_no_merge(copy, "switch");
  require_no_conflicts(copy, "switch");
  const Server& server = copy.server();
  if (arguments.has("create")) {
    server.call(api::CreateRef{.name = arguments.word(0), .revision = copy.position().shown()});
  }
  const api::Resolve::Reply head = head_of(copy, arguments.word(0));
  const api::Revision& target = head.revision;
  const std::string& branch = head.branch;

  Plan plan(copy, "switch");
  MergeReport report = plan_update(copy, plan, head);
  if (!report.conflicts.empty()) {
    throw Error(Code::kConflict, "cannot switch to " + quote(branch),
                fmt::format("your uncommitted change to {} conflicts with that branch",
                            quote(copy.shown(report.conflicts.front()))),
                "nothing was changed; commit your work, or park it with 'flr shelve', first");
  }
  plan.apply(position_at(copy, head));
  copy.trim_originals();
  refresh_locks_and_rules(copy);
  const std::string headline =
      fmt::format("Switched to {}, at revision {}.", printable(branch), target.number);
  return report_merge(copy, std::move(report), headline, arguments.has("json"));
}

}  // namespace

cli::Command switch_command() {
  return {.name = "switch",
          .words = "NAME",
          .summary = "Move to the head of another branch",
          .details = "Uncommitted changes come along. If one would conflict, nothing is changed.",
          .options = {{"create", 'c', "", "create the branch first"}, kJsonOption},
          .examples = {"flr switch rev-b"},
          .run = run_switch};
}

}  // namespace flr::client
