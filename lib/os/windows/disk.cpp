// A symlink is kept as a plain file that holds its target: making a real one needs a privilege that
// most accounts lack. So no function here treats one mode differently from another.
#include "lib/os/disk.h"

#include "lib/base/bytes.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/content/text_diff.h"
#include "lib/os/machine.h"
#include "lib/os/names.h"
#include "lib/os/windows/disk_cursor.h"
#include "lib/os/windows/listing.h"
#include "lib/os/windows/patience.h"

namespace flr {

Disk::Disk(const LocalPath& root) : cursor_(std::make_unique<Cursor>(long_path(root))) {}

Disk::Disk(const Disk& other) : cursor_(std::make_unique<Cursor>(other.cursor_->root())) {}

Disk::~Disk() = default;

void Disk::forget_folders() {
  cursor_->forget_folders();
}

std::optional<DiskFile> Disk::examine(std::string_view path) {
  const std::optional<Cursor::Found> found = cursor_->find(path);
  if (!found) {
    return std::nullopt;
  }
  if (found->is_link) {
    return DiskFile{.is_special = true, .knows_mode = false};
  }
  // Asking for attributes alone works however another program has opened the file.
  const File file = open_existing(cursor_->whole(path), FILE_READ_ATTRIBUTES);
  if (const DWORD code = GetLastError(); !file.is_open()) {
    return means_absent(code) ? std::nullopt : throw os_error(code, "examine", path);
  }
  return file.examine();
}

std::string Disk::spelling_of(std::string_view path) {
  if (cursor_->enter(path)) {
    return std::string(path);
  }
  const std::string folder = spelling_of(parent_path(path));
  std::string typed = join_path(folder, base_name(path));
  const auto found = cursor_->enter(folder) ? cursor_->look_up(typed) : std::nullopt;
  // A short name also finds a file, but is no spelling of its name.
  const bool is_twin = found && name_key(found->name) == name_key(base_name(path));
  return is_twin ? join_path(folder, found->name) : typed;
}

std::vector<std::pair<std::string, DiskFile>> Disk::list(std::string_view folder) {
  if (!cursor_->enter(folder)) {
    return {};
  }
  return list_folder(cursor_->whole(folder), folder);
}

// The listing has the stamps, so it is quicker than examining each file.
// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems return it.
FolderListing Disk::list_again(std::string_view folder, FolderListing /*earlier*/) {
  return {list(folder)};
}

File Disk::open(std::string_view path) {
  return cursor_->open(path, GENERIC_READ);
}

std::string Disk::read(std::string_view path, Mode /*mode*/) {
  return open(path).read_all(kMaxTextBytes);
}

File Disk::create(std::string_view path, Mode /*mode*/) {
  cursor_->make_way(path);
  HANDLE handle =
      CreateFileW(cursor_->whole(path).c_str(), GENERIC_WRITE | FILE_READ_ATTRIBUTES, kShareAll,
                  nullptr, CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {
    throw os_error(GetLastError(), "create", path);
  }
  return NativeFile::adopt(handle, std::string(path));
}

File Disk::reopen(std::string_view path) {
  return cursor_->open(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES);
}

void Disk::write(std::string_view path, Mode mode, std::string_view content) {
  create(path, mode).write(content);
}

// Another drive can only be reached through a link, so this never has to cross to one.
void Disk::move(std::string_view from, std::string_view to) {
  const std::string action = "move " + quote(from) + " to";
  if (!cursor_->find(from)) {
    throw os_error(ERROR_FILE_NOT_FOUND, action, to);
  }
  cursor_->make_way(to, from);
  const std::wstring target = cursor_->whole(to);
  DWORD code = rename_patiently(cursor_->whole(from), target);
  forget_folders();
  // Wine and some file servers report success for a change of case, and do nothing.
  if (code == ERROR_SUCCESS && name_key(from) == name_key(to) && !cursor_->find(to)) {
    const std::wstring between = cursor_->whole(join_path(parent_path(to), "flr-is-renaming-this"));
    code = MoveFileExW(target.c_str(), between.c_str(), 0) != FALSE
               ? rename_patiently(between, target)
               : GetLastError();
  }
  if (code != ERROR_SUCCESS) {
    throw os_error(code, action, to);
  }
}

void Disk::copy(std::string_view from, std::string_view to, Mode mode,
                const std::function<void(std::uint64_t)>& advance) {
  const File source = open(from);
  const File target = create(to, mode);
  std::string block(1 << 20, '\0');
  while (const std::size_t count = source.read(block)) {
    target.write({block.data(), count});
    advance(count);
  }
}

void Disk::sync_below(const std::string& folder) {
  std::vector<std::string> folders = {folder};
  for (std::size_t i = 0; i < folders.size(); ++i) {
    for (const auto& [name, file] : list(folders[i])) {
      if (file.is_folder()) {
        folders.push_back(join_path(folders[i], name));
      } else {
        reopen(join_path(folders[i], name)).sync();
      }
    }
  }
  for (auto above = parent_path(folder); !above.empty(); above = parent_path(above)) {
    folders.emplace_back(above);
  }
  for (const std::string& path : folders) {
    sync_folder(from_wide(cursor_->whole(path)));
  }
}

Stamp Disk::set_writable(std::string_view path, bool is_writable) {
  const DWORD code = cursor_->find(path)
                         ? set_read_only(cursor_->whole(path), !is_writable, Stamping::kAsUsual)
                         : ERROR_FILE_NOT_FOUND;
  if (code != ERROR_SUCCESS) {
    throw os_error(code, "set the read-only attribute of", path);
  }
  return examine(path).value_or(DiskFile()).stamp;
}

bool Disk::make_folder(std::string_view folder) {
  if (cursor_->enter(folder)) {
    return true;
  }
  if (why_cannot_hold(folder) || !make_folder(parent_path(folder)) || cursor_->look_up(folder)) {
    return false;
  }
  if (CreateDirectoryW(cursor_->whole(folder).c_str(), nullptr) == FALSE) {
    throw os_error(GetLastError(), "make the folder", folder);
  }
  return true;
}

void Disk::remove(std::string_view path) {
  if (const DWORD code = cursor_->find(path) ? remove_patiently(cursor_->whole(path)) : 0) {
    throw os_error(code, "remove", path);
  }
}

// A folder that a shell or Explorer is in stays, and is not worth waiting for.
bool Disk::remove_if_empty(std::string_view folder) {
  if (!cursor_->enter(folder) || RemoveDirectoryW(cursor_->whole(folder).c_str()) == FALSE) {
    return false;
  }
  forget_folders();
  return true;
}

std::int64_t Disk::clock() {
  // The disk's own clock is what counts: it may tick slowly, or belong to another machine.
  const std::string path = join_path(kControlFolder, "clock-" + to_hex(random_bytes(8)));
  const File probe = NativeFile::adopt(
      CreateFileW(cursor_->whole(path).c_str(), GENERIC_READ | GENERIC_WRITE, kShareAll, nullptr,
                  CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  // On a disk that cannot be written, no stamp is taken for safe.
  return probe.is_open() ? probe.examine().stamp.ctime : 0;
}

}  // namespace flr
