#include "flr-client/workcopy/revert.h"

#include <set>

#include "flr-client/workcopy/scan.h"

namespace flr::client {

bool plan_drop_beside(Plan& plan, const std::string& beside, const std::optional<Entry>& spare) {
  if (beside.empty()) {
    return true;
  }
  const FileState& file = plan.before(beside);
  plan.read_files();
  if (file.has_file() && (file.row.present || file.content != spare)) {
    return false;
  }
  plan.set_file(beside, std::nullopt);
  return true;
}

std::vector<FileState> plan_revert(WorkingCopy& copy, Plan& plan, const PathSet& paths) {
  std::vector<FileState> files = changed_files(copy, paths);
  std::erase_if(files,
                [](const FileState& file) { return file.status() == FileStatus::kUntracked; });
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string source = files[i].row.moved_from;
    if (!source.empty() && !paths.contains(source)) {
      FileState old_name = inspect(copy, source);
      if (old_name.row.base && !old_name.row.present && !old_name.disk) {
        files.push_back(std::move(old_name));
      } else if (old_name.row.base && old_name.row.present) {
        copy.warn(
            fmt::format("{} was moved from {}, where another file is now; that one will count as "
                        "an edit of the first",
                        copy.quoted(files[i].path), copy.quoted(source)));
      }
    }
  }

  // Purged content may have been committed again since.
  for (const std::string& path : paths.roots()) {
    if (FileState file = inspect(copy, path);
        file.row.is_left_out() && file.status() == FileStatus::kClean) {
      files.push_back(std::move(file));
    }
  }

  std::set<std::string_view> reverted;
  for (const FileState& file : files) {
    reverted.insert(file.path);
  }
  for (const FileState& file : files) {
    const Tracked row = file.row.reverted();
    plan.set_row(file.path, row);
    plan_drop_beside(plan, file.row.conflict->beside, file.row.conflict->theirs);

    // The new end of a rename goes if nothing but its name was new, and the old one comes back.
    const std::string& source = file.row.moved_from;
    const bool is_mere_rename =
        file.held() && file.held() == copy.index().find(source).base && reverted.contains(source);
    if (row.base || (file.row.present && is_mere_rename)) {
      plan.set_file(file.path, row.base);
    }
  }
  return files;
}

}  // namespace flr::client
