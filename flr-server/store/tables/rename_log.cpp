#include "flr-server/store/tables/rename_log.h"

namespace flr::server {

void RenameLog::add(const Rename& rename, bool is_move) {
  database_.run(
      "INSERT OR IGNORE INTO renames(revision, path, source, guessed, deletes_source)"
      " VALUES (?, ?, ?, ?, ?)",
      rename.revision, rename.path, rename.source, rename.is_guessed, is_move);
}

std::optional<std::string> RenameLog::source_of(std::uint64_t revision, std::string_view path) {
  return database_.text(
      "SELECT source FROM renames WHERE revision = ? AND path = ? AND sees(path) AND sees(source)",
      revision, path);
}

std::optional<std::string> RenameLog::moved_from(std::uint64_t revision, std::string_view path) {
  return database_.text(
      "SELECT source FROM renames WHERE revision = ? AND path = ? AND deletes_source"
      " AND sees(path) AND sees(source)",
      revision, path);
}

sqlite::TypedRows<std::string, std::string> RenameLog::moves_in(std::uint64_t revision) {
  return database_.select<std::string, std::string>(
      "SELECT path, source FROM renames WHERE revision = ? AND deletes_source"
      " AND sees(path) AND sees(source)",
      revision);
}

std::vector<Rename> RenameLog::involving(std::string_view path) {
  auto rows = database_.select<std::uint64_t, std::string, std::string, bool, bool>(
      "SELECT revision, path, source, guessed, 0 AS leaves FROM renames"
      " WHERE path = ?1 AND sees(path) AND sees(source) UNION ALL"
      " SELECT revision, path, source, guessed, 1 AS leaves FROM renames"
      " WHERE source = ?1 AND sees(path) AND sees(source) ORDER BY revision DESC, leaves",
      path);
  std::vector<Rename> renames;
  for (auto [revision, new_path, source, is_guessed, leaves] : rows) {
    renames.push_back({revision, std::move(new_path), std::move(source), is_guessed});
  }
  return renames;
}

bool RenameLog::is_renamed_after(std::string_view path, std::uint64_t revision) {
  return database_.exists(
      "SELECT 1 FROM renames WHERE source = ? AND revision > ? AND sees(path) AND sees(source)",
      path, revision);
}

sqlite::TypedRows<std::uint64_t, std::string_view, std::string_view> RenameLog::from_folder_after(
    std::string_view folder, std::uint64_t revision) {
  // '0' is the byte after '/', so the range holds exactly the paths below the folder.
  return database_.select<std::uint64_t, std::string_view, std::string_view>(
      "SELECT revision, source, path FROM renames"
      " WHERE source > ?1 || '/' AND source < ?1 || '0' AND revision > ?2"
      " AND sees(path) AND sees(source)",
      folder, revision);
}

}  // namespace flr::server
