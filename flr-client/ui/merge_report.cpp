#include "flr-client/ui/merge_report.h"

#include <algorithm>

#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "lib/base/text.h"
#include "lib/cli/hints.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

void list_files(WorkingCopy& copy, const MergeReport& report) {
  for (std::size_t i = 0; i < std::min(report.taken.size(), kMaxListedFiles); ++i) {
    const Change& change = report.taken[i];
    const std::string from = change.from.empty() ? "" : copy.shown(change.from) + " -> ";
    print_state(change_state(change), from + copy.shown(change.path));
  }
  if (report.taken.size() > kMaxListedFiles) {
    say("  ... and {} more", report.taken.size() - kMaxListedFiles);
  }
  for (const auto& [from, to] : report.followed) {
    print_state("followed", fmt::format("{} -> {}, since its folder was moved", copy.shown(from),
                                        copy.shown(to)));
  }
  if (report.outside_view > 0) {
    print_state("merged", count_of(report.outside_view, "file") + " outside the view");
  }
  for (const std::string& path : report.merged) {
    print_state("merged", copy.shown(path));
  }
  for (const std::string& path : report.conflicts) {
    print_state("conflict", fmt::format("{}: {}", copy.shown(path),
                                        explain_conflict(copy, {path, copy.index().find(path)})));
  }
}

nymph::Struct json_of_report(WorkingCopy& copy, const MergeReport& report) {
  nymph::Struct kinds;
  nymph::Array maybe_renamed;
  for (const std::string& path : report.conflicts) {
    const Conflict conflict = copy.index().find(path).conflict;
    kinds.set(path, conflict_name(conflict.kind));
    if (conflict.kind == ConflictKind::kGuessedRename) {
      maybe_renamed.emplace_back(nymph::Struct{{"from", path}, {"path", conflict.other_path}});
    }
  }
  nymph::Array followed;
  for (const auto& [from, to] : report.followed) {
    followed.emplace_back(nymph::Struct{{"from", from}, {"path", to}});
  }
  nymph::Array backouts;
  for (const auto& [revision, undone] : report.backouts) {
    backouts.emplace_back(nymph::Struct{{"revision", revision.number}, {"undone", undone}});
  }
  const Position position = copy.position();
  return {{"branch", position.branch},
          {"revision", position.shown()},
          {"changes", json_of(report.taken)},
          {"merged", nymph::Array(report.merged.begin(), report.merged.end())},
          {"conflicts", nymph::Array(report.conflicts.begin(), report.conflicts.end())},
          {"conflict_kinds", std::move(kinds)},
          {"maybe_renamed", std::move(maybe_renamed)},
          {"followed", std::move(followed)},
          {"stayed", nymph::Array(report.stayed.begin(), report.stayed.end())},
          {"backouts", std::move(backouts)}};
}

}  // namespace

std::string explain_conflict(const WorkingCopy& copy, const FileState& file) {
  const Conflict& conflict = file.row.conflict;
  switch (conflict.kind) {
    case ConflictKind::kText:
      return "both sides changed the same lines, which are marked";
    case ConflictKind::kWholeFile:
      return "both sides changed it, and it cannot be merged; theirs " +
             (conflict.beside.empty() ? "was purged" : "is in " + copy.shown(conflict.beside));
    case ConflictKind::kDeletedByThem:
      return "you changed it, and they deleted it";
    case ConflictKind::kDeletedByMe:
      return "you deleted it, and they changed it";
    case ConflictKind::kRenamedTwice:
      return fmt::format(
          "both sides renamed it, and this is {} name for it{}", conflict.mine ? "your" : "their",
          conflict.other_path.empty() ? "" : "; the other is " + copy.shown(conflict.other_path));
    case ConflictKind::kGuessedRename:
      return fmt::format(
          "{} changed it, and {} replaced it by the similar {}; if that is the same file, run: flr "
          "resolve --follow {}",
          conflict.mine ? "you" : "they", conflict.mine ? "they" : "you",
          copy.shown(conflict.other_path), copy.pasteable(file.path));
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
  for (const std::string& path : report.stayed) {
    warn(fmt::format(
        "{} stays where it is, though its folder was moved: it has no clear place in the "
        "new one; 'flr mv' moves it",
        quote(copy.shown(path))));
  }

  if (as_json) {
    print_json(json_of_report(copy, report));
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
  std::fputs(cli::report(left).c_str(), stderr);
  return 1;
}

}  // namespace flr::client
