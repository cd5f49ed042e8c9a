#include "flr-client/workcopy/incoming.h"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "flr-client/workcopy/tracked.h"
#include "lib/base/error.h"
#include "lib/content/entry.h"
#include "lib/content/patch.h"
#include "lib/merge/merge_sides.h"
#include "lib/merge/text_merge.h"
#include "lib/merge/tree_merge.h"

namespace flr::client {
namespace {

class IncomingMerge {
 public:
  IncomingMerge(WorkingCopy& copy, Plan& plan, LineMerger& lines, Incoming incoming)
      : copy_(copy), plan_(plan), lines_(lines), incoming_(std::move(incoming)) {}

  MergeReport run() {
    report_.stayed = add_my_side(copy_, plan_, incoming_);
    MergedPaths merged = merge_trees(incoming_.sides);
    for (const auto& [path, file] : merged) {
      if (file.needs_content_merge && lines_.may_merge(path, file)) {
        lines_.contents().expect(*file.sides.theirs);
        if (!is_update() && file.sides.base) {
          lines_.contents().expect(*file.sides.base);
        }
      }
    }
    for (auto& [path, file] : merged) {
      if (lines_.deletion_wins(path, file,
                               std::bind_front(&IncomingMerge::read_mine, this, std::cref(file)))) {
        file.conflict = ConflictKind::kNone;
        file.result.reset();
      }
      plan_path(path, file);
      if (!file.followed.empty()) {
        report_.followed.emplace(file.followed, path);
      }
    }
    for (const auto& [from, to] : incoming_.sides.followers) {
      if (merged.at(from).result && merged.at(from).conflict == ConflictKind::kNone) {
        report_.stayed.push_back(from);
      }
    }
    return std::move(report_);
  }

 private:
  [[nodiscard]] bool is_update() const { return incoming_.kind == Incoming::Kind::kUpdate; }

  void plan_path(const std::string& path, const Merged& file) {
    const Sides& here = incoming_.sides.paths.at(path);
    Tracked row = new_row(path, file);
    if (file.conflict == ConflictKind::kFileOrFolder) {
      set_file_aside(path, file, row);
    } else if (file.conflict == ConflictKind::kRenamedTwice) {
      plan_one_of_two_names(path, file, row);
    } else if (file.conflict == ConflictKind::kWholeFile ||
               (file.needs_content_merge && !plan_lines(path, file, row))) {
      row.conflict.edit().kind = ConflictKind::kWholeFile;
      row.conflict.edit().beside = plan_.name_beside(path, "theirs");
      plan_.set_file(row.conflict->beside, file.sides.theirs);
      put_result(path, file);
    } else if (!file.needs_content_merge && file.result != here.mine) {
      put_result(path, file);
      if (!row.conflict) {
        report_.taken.push_back(
            {path, here.mine, file.result, file.my_path == path ? "" : file.my_path});
      }
    }

    if (row.conflict) {
      report_.conflicts.push_back(path);
    } else {
      row.conflict = {};
    }
    plan_.set_row(path, std::move(row));
  }

  // With all that a conflict would need, even if there turns out to be none.
  Tracked new_row(const std::string& path, const Merged& file) {
    const Tracked& old_row = plan_.before(path).row;
    Tracked row =
        is_update() ? Tracked{.base = incoming_.sides.paths.at(path).theirs} : old_row.reverted();
    row.present = file.result.has_value();
    Conflict conflict{.kind = file.conflict, .mine = file.sides.mine, .theirs = file.sides.theirs};
    conflict.base = file.sides.base == kUnknownBase ? std::nullopt : file.sides.base;
    if (file.conflict == ConflictKind::kGuessedRename) {
      conflict.base = file.sides.base;
      conflict.other_path = file.guessed_path;
    }
    row.conflict = std::move(conflict);
    if (row.present && !row.base) {
      const std::string source = committed_name(file);
      row.moved_from = source == path ? "" : source;
    }
    const bool is_picked = incoming_.kind == Incoming::Kind::kPick && !file.needs_content_merge &&
                           file.result == file.sides.theirs && file.their_path == path;
    if (is_picked) {
      row.picked = file.result;
    } else if (file.result == file.sides.mine && file.my_path == path) {
      row.picked = old_row.picked;
    }
    return row;
  }

  // The name under which a parent of the next commit has this file, if any does.
  std::string committed_name(const Merged& file) {
    if (!is_update() && file.sides.mine) {
      const Tracked& row = plan_.before(file.my_path).row;
      return row.base ? file.my_path : row.moved_from;
    }
    const bool becomes_parent = is_update() || incoming_.kind == Incoming::Kind::kMerge;
    return becomes_parent && file.sides.theirs ? file.their_path : "";
  }

  // Each name gets both sides' edits if they can be merged, and else its own side's version.
  void plan_one_of_two_names(const std::string& path, const Merged& file, Tracked& row) {
    const bool is_my_name = path == file.my_path;
    if (const auto merged = file.needs_content_merge ? merge_lines(path, file) : std::nullopt) {
      plan_.set_bytes(path, file.result->mode, merged->first.text);
    } else if (is_my_name || !file.needs_content_merge) {
      put_result(path, file);
    } else {
      plan_.set_file(path, file.sides.theirs);
    }
    Conflict& conflict = row.conflict.edit();
    (is_my_name ? conflict.theirs : conflict.mine).reset();
    conflict.other_path = is_my_name ? file.their_path : file.my_path;
  }

  // Makes `path` hold the result. Content that only my disk has is copied from where it lies.
  void put_result(const std::string& path, const Merged& file) {
    const FileState& mine = plan_.before(file.my_path);
    const bool is_my_content =
        file.result && mine.row.present && mine.content && mine.content->id == file.result->id;
    if (is_my_content && (path != file.my_path || mine.content != file.result)) {
      plan_.set_copy(path, file.my_path, *file.result);
    } else {
      plan_.set_file(path, file.result);
    }
  }

  // The folder keeps the name, and the file goes beside it.
  void set_file_aside(const std::string& path, const Merged& file, Tracked& row) {
    row.present = false;
    row.conflict.edit().beside = plan_.name_beside(path, file.sides.mine ? "mine" : "theirs");
    put_result(row.conflict->beside, file);
    if (plan_.before(path).row.present) {
      plan_.set_file(path, std::nullopt);
    }
  }

  std::optional<std::string> read_mine(const Merged& file) {
    const Entry& mine = *file.sides.mine;
    return plan_.before(file.my_path).has_file() ? copy_.disk().read(file.my_path, mine.mode)
                                                 : lines_.read(mine);
  }

  // With the text of my version. Returns nullopt if the file cannot be merged by lines.
  std::optional<std::pair<MergedText, std::string>> merge_lines(const std::string& path,
                                                                const Merged& file) {
    if (!lines_.may_merge(path, file)) {
      return std::nullopt;
    }
    std::optional<std::string> my_text = read_mine(file);
    auto merged =
        my_text ? lines_.merge(path, file.sides, *my_text, incoming_.label) : std::nullopt;
    if (!merged) {
      return std::nullopt;
    }
    return std::pair(std::move(*merged), std::move(*my_text));
  }

  // False if the file cannot be merged by lines.
  bool plan_lines(const std::string& path, const Merged& file, Tracked& row) {
    const auto outcome = merge_lines(path, file);
    if (!outcome) {
      return false;
    }
    const auto& [merged, my_text] = *outcome;
    const std::optional<Entry>& mine = file.sides.mine;
    plan_.set_bytes(path, file.result->mode, merged.text);
    if (merged.has_conflicts) {
      row.conflict.edit().kind = ConflictKind::kText;
      plan_.keep(*mine, my_text);
    } else if (merged.text != my_text || file.result != mine || path != file.my_path) {
      report_.merged.push_back(path);
    }
    return true;
  }

  WorkingCopy& copy_;
  Plan& plan_;
  LineMerger& lines_;
  Incoming incoming_;
  MergeReport report_;
};

}  // namespace

MergeReport plan_incoming(WorkingCopy& copy, Plan& plan, LineMerger& lines, Incoming incoming) {
  return IncomingMerge(copy, plan, lines, std::move(incoming)).run();
}

MergeResult conclude_merge(WorkingCopy& copy, MergeReport report) {
  // Applying the plan can add conflicts of its own, so the index has the last word.
  std::map<std::string, Conflict> conflicts;
  report.conflicts.clear();
  for (const FileState& file : copy.index().marked_rows()) {
    if (file.row.conflict) {
      report.conflicts.push_back(file.path);
      conflicts.emplace(file.path, *file.row.conflict);
    }
  }
  report.taken = fold_renames(std::move(report.taken));
  for (const std::string& path : report.stayed) {
    copy.warn(
        copy.quoted(path) +
            " stays where it is, though its folder was moved: it has no clear place in the new one",
        {Reason::kFileStaysInMovedFolder, {path}});
  }
  return {copy.position(), std::move(report), std::move(conflicts)};
}

void require_no_conflicts(WorkingCopy& copy, std::string_view action) {
  for (const FileState& file : copy.index().marked_rows()) {
    if (file.row.conflict) {
      throw Error(Code::kConflict, fmt::format("cannot {}", action),
                  copy.quoted(file.path) + " is still in conflict",
                  {Reason::kStillInConflict, {file.path}});
    }
  }
}

}  // namespace flr::client
