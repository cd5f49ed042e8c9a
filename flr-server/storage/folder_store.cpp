#include "flr-server/storage/folder_store.h"

#include "flr-server/store/disk_reserve.h"
#include "lib/content/path.h"
#include "lib/os/file.h"

namespace flr::server {

namespace fs = std::filesystem;

void FolderStore::require_root() const {
  if (!may_create_ && !fs::is_directory(root_)) {
    throw storage_failure("the folder for packs does not exist; its disk may not be mounted");
  }
}

bool FolderStore::has(const fs::path& path) const {
  if (fs::exists(path)) {
    return true;
  }
  require_root();
  return false;
}

void FolderStore::put(const std::string& name, std::string_view bytes) {
  require_root();
  const fs::path path = root_ / name;
  fs::create_directories(path.parent_path());
  if (is_down_to_reserve(path.parent_path())) {
    throw Error(Code::kNoSpace, "the server has no space left for packs", "their disk is full",
                "nothing is lost; ask its admin to make room");
  }
  // The folders may be from a try that was killed before it synced them.
  if (may_create_) {
    sync_folder(root_ / "..");
  }
  sync_folder(root_);
  replace_file(path, bytes, Readers::kOwnerOnly);
}

std::optional<std::string> FolderStore::get(const std::string& name) {
  if (!has(root_ / name)) {
    return std::nullopt;
  }
  const File file = File::open(root_ / name, Open::kRead);
  std::string bytes(std::min<std::uint64_t>(file.examine().stamp.size, 2 * kPackBytes), '\0');
  bytes.resize(file.read_at(0, bytes));
  return bytes;
}

std::vector<std::optional<std::string>> FolderStore::get_ranges(std::span<const PackRange> ranges) {
  std::vector<std::optional<std::string>> found;
  for (const PackRange& range : ranges) {
    std::optional<std::string>& bytes = found.emplace_back();
    if (has(root_ / range.pack)) {
      bytes.emplace(range.length, '\0');
      bytes->resize(File::open(root_ / range.pack, Open::kRead).read_at(range.start, *bytes));
    }
  }
  return found;
}

std::vector<std::string> FolderStore::list(const std::string& prefix) {
  const std::string_view folder = parent_path(prefix);
  std::vector<std::string> names;
  if (!has(root_ / folder)) {
    return names;
  }
  for (const auto& item : fs::directory_iterator(root_ / folder)) {
    if (std::string name = join_path(folder, item.path().filename().string());
        name.starts_with(prefix)) {
      names.push_back(std::move(name));
    }
  }
  return names;
}

void FolderStore::remove(const std::string& name) {
  if (const fs::path path = root_ / name; has(path)) {
    fs::remove(path);
    sync_folder(path.parent_path());
  }
}

}  // namespace flr::server
