#include "flr-client/workcopy/incoming.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-client/transfer/download.h"
#include "flr-client/workcopy/line_merge.h"
#include "lib/base/text.h"
#include "lib/content/text_diff.h"

namespace flr::client {
namespace {

class IncomingMerge {
 public:
  IncomingMerge(WorkingCopy& copy, Plan& plan, Contents& contents, Incoming incoming)
      : copy_(copy), plan_(plan), contents_(contents), incoming_(std::move(incoming)) {}

  MergeReport run() {
    const Renames my_renames = gather_my_side();
    const auto merged = merge_trees(incoming_.paths, my_renames, incoming_.renames);
    for (const auto& [path, file] : merged) {
      if (file.needs_content_merge && fits_as_text(file.sides)) {
        contents_.expect(*file.sides.theirs);
        if (!incoming_.moves_bases && file.sides.base) {
          contents_.expect(*file.sides.base);
        }
      }
    }
    for (const auto& [path, file] : merged) {
      plan_path(path, file);
    }
    return std::move(report_);
  }

 private:
  // Adds my files that their changes may collide with, and fills in `mine` everywhere.
  Renames gather_my_side() {
    std::vector<std::string> involved;
    Renames my_renames;
    for (const FileState& file : copy_.index().marked_rows()) {
      if (file.row.present && incoming_.paths.contains(file.row.moved_from)) {
        my_renames.emplace(file.row.moved_from, file.path);
        involved.push_back(file.path);
      }
    }
    for (const auto& [from, to] : incoming_.my_renames) {
      const auto moved_again = my_renames.extract(to);
      my_renames[from] = moved_again ? moved_again.mapped() : to;
    }
    std::string_view last_folder;
    for (const auto& [path, sides] : incoming_.paths) {
      if (sides.theirs && !plan_.before(path).row.present) {
        add_neighbours(path, std::exchange(last_folder, parent_path(path)), involved);
      }
    }
    for (const std::string& path : involved) {
      // Outside an update, my base is not theirs, and their tree has no room for these.
      const auto base = incoming_.moves_bases ? plan_.before(path).row.base : std::nullopt;
      incoming_.paths.try_emplace(path, Sides{.base = base, .theirs = base});
    }

    for (const auto& [path, sides] : incoming_.paths) {
      plan_.before(path);
    }
    plan_.read_files();
    for (auto& [path, sides] : incoming_.paths) {
      sides.mine = plan_.before(path).working();
    }
    return my_renames;
  }

  // My files below a new file of theirs, or in the place of one of its folders.
  void add_neighbours(const std::string& path, std::string_view checked_folder,
                      std::vector<std::string>& involved) {
    for (FileState& below : copy_.index().rows_below(path)) {
      involved.push_back(std::move(below.path));
    }
    for (auto above = parent_path(path); !above.empty() && !is_within(checked_folder, above);
         above = parent_path(above)) {
      if (copy_.index().find(above).present) {
        involved.emplace_back(above);
      }
    }
  }

  void plan_path(const std::string& path, const Merged& file) {
    const FileState& before = plan_.before(path);
    const Sides& here = incoming_.paths.at(path);
    Tracked row = incoming_.moves_bases ? Tracked{.base = here.theirs} : before.row.reverted();
    row.present = file.result.has_value();
    row.conflict.kind = file.conflict;
    if (row.present && !row.base) {
      row.moved_from = incoming_.moves_bases ? before.row.moved_from : committed_name(file.my_path);
    }

    if (file.conflict == ConflictKind::kFileOrFolder) {
      set_file_aside(path, file, row);
    } else if (file.conflict == ConflictKind::kWholeFile ||
               (file.needs_content_merge && !plan_lines(path, file, row))) {
      row.conflict = {.kind = ConflictKind::kWholeFile,
                      .beside = plan_.name_beside(path, "theirs")};
      plan_.set_file(row.conflict.beside, file.sides.theirs);
      put_result(path, file);
    } else if (!file.needs_content_merge && file.result != here.mine) {
      put_result(path, file);
      if (!row.conflict) {
        report_.taken.push_back(
            {path, here.mine, file.result, file.my_path == path ? "" : file.my_path});
      }
    }

    if (row.conflict) {
      row.conflict.mine = file.sides.mine;
      row.conflict.theirs = file.sides.theirs;
      report_.conflicts.push_back(path);
    }
    plan_.set_row(path, std::move(row));
  }

  // The name under which the server knows my file.
  std::string committed_name(const std::string& path) {
    const Tracked& row = plan_.before(path).row;
    return row.base ? path : row.moved_from;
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
    row.conflict.beside = plan_.name_beside(path, file.sides.mine ? "mine" : "theirs");
    put_result(row.conflict.beside, file);
    if (plan_.before(path).row.present) {
      plan_.set_file(path, std::nullopt);
    }
  }

  // False if the file cannot be merged by lines.
  bool plan_lines(const std::string& path, const Merged& file, Tracked& row) {
    if (!fits_as_text(file.sides)) {
      return false;
    }
    const std::optional<Entry>& mine = file.sides.mine;
    const bool is_on_disk = plan_.before(file.my_path).has_file();
    const std::string my_text =
        is_on_disk ? copy_.disk().read(file.my_path, mine->mode) : contents_.read(*mine);
    const auto merged = merge_lines(contents_, file.sides, my_text, incoming_.label);
    if (!merged) {
      return false;
    }
    plan_.set_bytes(path, file.result->mode, merged->text);
    if (merged->has_conflicts) {
      row.conflict.kind = ConflictKind::kText;
      copy_.index().keep(*mine, my_text);
    } else if (merged->text != my_text || file.result != mine || path != file.my_path) {
      report_.merged.push_back(path);
    }
    return true;
  }

  WorkingCopy& copy_;
  Plan& plan_;
  Contents& contents_;
  Incoming incoming_;
  MergeReport report_;
};

}  // namespace

MergeReport plan_incoming(WorkingCopy& copy, Plan& plan, Contents& contents, Incoming incoming) {
  return IncomingMerge(copy, plan, contents, std::move(incoming)).run();
}

void require_no_conflicts(WorkingCopy& copy, std::string_view action) {
  for (const FileState& file : copy.index().marked_rows()) {
    if (file.row.conflict) {
      throw Error(Code::kConflict, fmt::format("cannot {}", action),
                  quote(copy.shown(file.path)) + " is still in conflict",
                  fmt::format("settle it, then run: flr resolve {}", copy.pasteable(file.path)));
    }
  }
}

}  // namespace flr::client
