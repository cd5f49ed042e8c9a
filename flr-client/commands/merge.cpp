#include "flr-client/workcopy/merge.h"

#include "flr-client/commands/commands.h"
#include "flr-client/ui/merge_report.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "flr-client/workcopy/undo.h"
#include "flr-client/workcopy/undo_log.h"
#include "flr-client/workcopy/update.h"
#include "lib/api/branch_calls.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

int abort_merge(WorkingCopy& copy, bool as_json) {
  const Slot start = start_of_merge(copy);
  if (start == 0 && copy.position().merging != 0) {
    throw Error(
        Code::kInvalid, "cannot abort the merge",
        "what it overwrote is no longer known, since the index was rebuilt",
        "give up all uncommitted changes with 'flr revert .' at the root, which ends it too");
  }
  if (start == 0) {
    throw Error(Code::kInvalid, "there is no merge to abort", "",
                "'flr undo' takes back what an update did to your uncommitted work");
  }

  // Settling a conflict can change files that the merge itself did not.
  std::vector<Slot> entries;
  for (const UndoEntry& entry : undo_entries(copy)) {
    if (entry.number == start || (entry.number > start && entry.command == "resolve")) {
      entries.insert(entries.begin(), entry.number);
    }
  }
  const std::vector<FileState> files = undo(copy, entries, "merge --abort");
  if (as_json) {
    nymph::Array paths;
    for (const FileState& file : files) {
      paths.emplace_back(file.path);
    }
    const Position position = copy.position();
    print_json(nymph::Struct{{"branch", position.branch},
                             {"revision", position.shown()},
                             {"restored", std::move(paths)}});
    return 0;
  }
  print_states(copy, "restored", files);
  say("Called off the merge.");
  return 0;
}

// A merge never brings the same work twice. So it leaves out what my side has backed out, and
// removes from my side what theirs has.
std::vector<api::Backout> warn_of_backouts(const Server& server, std::uint64_t mine,
                                           std::uint64_t theirs) {
  std::vector<api::Backout> backouts = server.call(api::Backouts{mine, theirs}).backouts;
  for (const auto& [revision, undone] : backouts) {
    warn(
        fmt::format("revision {0} backed out revision {1}, and a merge does not bring that work "
                    "again. If you want "
                    "it back, finish the merge, then run: flr backout {0}",
                    revision.number, undone));
  }
  for (api::Backout& backout : server.call(api::Backouts{theirs, mine}).backouts) {
    warn(
        fmt::format("their revision {0} backed out revision {1}, so this merge removes that work "
                    "here too. To keep "
                    "it, finish the merge, then run: flr backout {0}",
                    backout.revision.number, backout.undone));
    backouts.push_back(std::move(backout));
  }
  return backouts;
}

int run_merge(const cli::Arguments& arguments) {
  if (arguments.has("abort") == !arguments.word(0).empty()) {
    throw Error(Code::kUsage, "name what to merge, or pass --abort");
  }
  WorkingCopy copy(WorkingCopy::Use::kChange);
  if (arguments.has("abort")) {
    return abort_merge(copy, arguments.has("json"));
  }
  require_no_merge(copy, "merge");
  require_no_conflicts(copy, "merge");
  const Position position = copy.position();
  const Server& server = copy.server();
  const std::string name = arguments.word(0);
  const api::Revision revision = server.call(api::Resolve{name}).revision;
  const std::uint64_t theirs = revision.number;
  if (!is_wholly_at(copy, server.call(api::Resolve::head_of(position.branch)).revision.number)) {
    throw Error(Code::kOutOfDate, "cannot merge",
                "this working copy is not at the head of " + quote(position.branch),
                "run 'flr update', then merge again");
  }

  const auto bases = server.call(api::MergeBases{{position.revision}, {theirs}}).bases;
  if (theirs == 0 || bases == std::vector{theirs}) {
    const std::string headline = fmt::format("There is nothing to merge: {} has all of {}.",
                                             printable(position.branch), printable(name));
    return report_merge(copy, {.backouts = warn_of_backouts(server, position.revision, theirs)},
                        headline, arguments.has("json"));
  }
  MergeReport report = start_merge(copy, revision, name);
  report.backouts = warn_of_backouts(server, position.revision, theirs);
  const std::string headline = fmt::format(
      "Merged {} into your files. 'flr commit' records that; 'flr merge --abort' calls it off.",
      printable(name));
  return report_merge(copy, std::move(report), headline, arguments.has("json"));
}

}  // namespace

cli::Command merge_command() {
  return {.name = "merge",
          .words = "[NAME]",
          .summary = "Merge a branch or revision into your files",
          .details =
              "The result stays uncommitted, and the next commit records both parents. With "
              "conflicts the exit status is 1, and 'flr resolve' settles them.",
          .options = {{"abort", 0, "", "put the files back as they were before the merge"},
                      kJsonOption},
          .examples = {"flr merge rev-b", "flr merge --abort"},
          .run = run_merge};
}

}  // namespace flr::client
