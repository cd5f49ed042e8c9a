#include "flr-client/operations/log.h"

#include <set>
#include <utility>

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/changes.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/branch_calls.h"
#include "lib/comments/part_diff.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"
#include "lib/remote/reading.h"

namespace flr::client::operations {
namespace {

// Completes the call, and lets go of the working copy's lock.
api::Log prepare_log(WorkingCopy& copy, const LogRequest& request) {
  // A file that was moved but not yet committed has its history under the old name.
  api::Log call = request.filters;
  call.path = copy.checked_path(call.path);
  if (const std::string moved_from = copy.index().find(call.path).moved_from; !moved_from.empty()) {
    call.path = moved_from;
  }
  const api::Resolve start =
      request.rev ? api::Resolve{*request.rev} : api::Resolve::head_of(copy.position().branch);
  const Server& server = copy.server();
  copy.unlock();
  call.revision = server.call(start).revision.number;
  return call;
}

// What a revision changed in the comments of `names`, to which it adds their earlier names.
// A merge only repeats its branch's changes.
std::vector<FileDiff> comment_diffs(WorkingCopy& copy, const api::Revision& revision,
                                    std::set<std::string>& names) {
  Changes changes = changes_in(copy.server(), revision);
  for (const Change& change : changes.list) {
    if (!change.from.empty() && names.contains(change.path)) {
      names.insert(change.from);
    }
  }
  const PathSet paths({names.begin(), names.end()});
  std::erase_if(changes.list, [&](const Change& change) {
    const bool is_asked_for = paths.contains(change.path) || paths.contains(change.old_path());
    return !is_asked_for || revision.parents.size() > 1;
  });
  std::vector<FileDiff> diffs;
  for_each_diff(copy, std::move(changes), comments::Part::kComments,
                [&](const FileDiff& diff) { diffs.push_back(diff); });
  return diffs;
}

}  // namespace

void log(const Context& context, const LogRequest& request,
         const std::function<void(const api::Revision&)>& take) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const api::Log call = prepare_log(copy, request);
  remote::walk_log(copy.server().session(), call, [&](const api::Revision& revision) {
    context.observer.throw_if_cancelled();
    take(revision);
  });
}

void log_comments(const Context& context, const LogRequest& request, const TakeCommentDiffs& take) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  api::Log call = prepare_log(copy, request);
  struct Enough {};
  const std::uint64_t limit = std::exchange(call.limit, 0);
  std::set<std::string> names = {call.path};
  std::uint64_t found = 0;
  try {
    remote::walk_log(copy.server().session(), call, [&](const api::Revision& revision) {
      context.observer.throw_if_cancelled();
      const std::vector<FileDiff> diffs = comment_diffs(copy, revision, names);
      take(revision, diffs);
      if (!diffs.empty() && ++found == limit) {
        throw Enough();
      }
    });
  } catch (const Enough&) {
    // The rest of the history need not be read.
  }
}

std::map<std::uint64_t, std::vector<std::string>> ref_names(const Context& context) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  std::map<std::uint64_t, std::vector<std::string>> names;
  for (const api::RefInfo& ref : remote::all_refs(copy.server().session())) {
    names[ref.revision.number].push_back(ref.name);
  }
  return names;
}

}  // namespace flr::client::operations
