#include "flr-client/ui/merge_report.h"

#include <algorithm>

#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "lib/api/json.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

void list_files(WorkingCopy& copy, const MergeReport& report) {
  for (std::size_t i = 0; i < std::min(report.taken.size(), kMostListedFiles); ++i) {
    const Change& change = report.taken[i];
    const std::string from = change.from.empty() ? "" : copy.shown(change.from) + " -> ";
    print_state(change_state(change), from + copy.shown(change.path));
  }
  if (report.taken.size() > kMostListedFiles) {
    say("  ... and {} more", report.taken.size() - kMostListedFiles);
  }
  if (report.outside_view > 0) {
    print_state("merged", count_of(report.outside_view, "file") + " outside the view");
  }
  for (const std::string& path : report.merged) {
    print_state("merged", copy.shown(path));
  }
  for (const std::string& path : report.conflicts) {
    print_state("conflict", fmt::format("{}: {}", copy.shown(path),
                                        explain_conflict(copy, copy.index().find(path).conflict)));
  }
}

}  // namespace

std::string explain_conflict(const WorkingCopy& copy, const Conflict& conflict) {
  switch (conflict.kind) {
    case ConflictKind::kText:
      return "both sides changed the same lines, which are marked";
    case ConflictKind::kWholeFile:
      return "both sides changed it, and it cannot be merged; theirs is in " +
             copy.shown(conflict.beside);
    case ConflictKind::kDeletedByThem:
      return "you changed it, and they deleted it";
    case ConflictKind::kDeletedByMe:
      return "you deleted it, and they changed it";
    case ConflictKind::kRenamedTwice:
      return fmt::format("both sides renamed it, and this is {} name for it",
                         conflict.mine ? "your" : "their");
    case ConflictKind::kFileOrFolder:
      return fmt::format("it is a folder on {} side; the file is in {}",
                         conflict.mine ? "their" : "your", copy.shown(conflict.beside));
    case ConflictKind::kNone:
      break;
  }
  return "";
}

int report_merge(WorkingCopy& copy, MergeReport report, const std::string& headline, bool as_json) {
  // Applying the plan can add conflicts of its own, so the index has the last word.
  report.conflicts.clear();
  for (FileState& file : copy.index().marked_rows()) {
    if (file.row.conflict) {
      report.conflicts.push_back(std::move(file.path));
    }
  }
  report.taken = fold_renames(std::move(report.taken));

  if (as_json) {
    const Position position = copy.position();
    print_json(nymph::Struct{
        {"branch", position.branch},
        {"revision", position.shown()},
        {"changes", api::json_of(report.taken)},
        {"merged", nymph::Array(report.merged.begin(), report.merged.end())},
        {"conflicts", nymph::Array(report.conflicts.begin(), report.conflicts.end())}});
  } else {
    list_files(copy, report);
    say("{}", headline);
  }
  if (report.conflicts.empty()) {
    return 0;
  }
  finish_output();
  const Error left(Code::kConflict, count_of(report.conflicts.size(), "conflict") + " to resolve",
                   "",
                   fmt::format("edit each file and run 'flr resolve PATH', or take one side: flr "
                               "resolve {} --mine (or --theirs)",
                               copy.pasteable(report.conflicts.front())));
  std::fputs(left.report().c_str(), stderr);
  return 1;
}

}  // namespace flr::client
