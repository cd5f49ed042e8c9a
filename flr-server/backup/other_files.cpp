#include "flr-server/backup/other_files.h"

#include <fmt/format.h>

#include <set>

#include "flr-server/config.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

namespace fs = std::filesystem;

void copy_file_if_changed(const fs::path& file, const fs::path& copy) {
  const fs::file_time_type time = fs::last_write_time(file);
  if (fs::is_regular_file(copy) && fs::last_write_time(copy) == time &&
      fs::file_size(copy) == fs::file_size(file)) {
    return;
  }
  const fs::path staged = copy.string() + ".new-copy";
  fs::remove(staged);
  fs::copy_file(file, staged);
  fs::last_write_time(staged, time);
  File::open(staged, Open::kRead).sync();
  fs::rename(staged, copy);
}

// A link to a folder stays a link, since it could lead anywhere.
void copy_items(const fs::path& from, const fs::path& to, const std::set<fs::path>& left_out) {
  for (const auto& item : fs::directory_iterator(from)) {
    const fs::path copy = to / item.path().filename();
    const bool is_being_written =
        item.path().filename().string().find(".new-") != std::string::npos;
    if (left_out.contains(item.path().lexically_normal()) || is_being_written) {
      continue;
    }
    if (item.is_regular_file()) {
      copy_file_if_changed(item, copy);
    } else if (item.is_directory() && item.is_symlink()) {
      fs::remove(copy);
      fs::create_directory_symlink(fs::canonical(item), copy);
      fmt::print("{} is a link to a folder. The backup has the link, but not that folder.\n",
                 quote(item.path().string()));
    } else if (item.is_directory()) {
      fs::create_directory(copy);
      copy_items(item, copy, left_out);
    }
  }
  sync_folder(to);
}

std::string settings_for_backup(const DataPaths& original) {
  const std::string text =
      decode_text(read_small_file(original.config()).value_or("")).value_or("");
  std::string settings;
  bool is_in_storage = false;
  for (const std::string_view line : typed_lines(text)) {
    is_in_storage = section_of(line) ? section_of(line) == "storage" : is_in_storage;
    settings += fmt::format("{}{}\n", is_in_storage ? ";" : "", line);
  }
  return settings +
         fmt::format("\n; A backup has its own packs.\n[Storage]\nfolder = {}\n", kBackupPacks);
}

}  // namespace

void copy_other_files(const DataPaths& from, const Storage& storage, const DataPaths& to) {
  std::vector<fs::path> paths = {from.collections(),
                                 from.indexes(),
                                 from.run(),
                                 from.cache(),
                                 from.lock(),
                                 from.previews(),
                                 from.root() / "lost+found"};
  for (const char* suffix : {"", "-wal", "-shm", "-journal", ".new"}) {
    paths.emplace_back(from.accounts().string() + suffix);
  }
  // The backup may still need its packs when the original has just given its own up.
  if (storage.is_used() || Storage(to).is_used()) {
    const std::string settings = settings_for_backup(from);
    if (read_small_file(to.config()) != settings) {
      replace_file(to.config(), settings, Readers::kOwnerOnly);
    }
    paths.insert(paths.end(), {from.config(), from.root() / kBackupPacks,
                               (from.root() / storage.settings().folder / "").parent_path()});
  }
  std::set<fs::path> left_out;
  for (const fs::path& path : paths) {
    left_out.insert(path.lexically_normal());
  }
  copy_items(from.root(), to.root(), left_out);
}

}  // namespace flr::server
