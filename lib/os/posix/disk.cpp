#include "lib/os/disk.h"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/path.h"
#include "lib/content/text_diff.h"
#include "lib/os/posix/disk_cursor.h"

namespace flr {

Disk::Disk(const LocalPath& root)
    : cursor_(std::make_unique<Cursor>(std::make_shared<File>(File::open(root, Open::kFolder)))) {}

Disk::Disk(const Disk& other) : cursor_(std::make_unique<Cursor>(other.cursor_->root())) {}

Disk::~Disk() = default;

void Disk::forget_folders() {
  cursor_->close_folders();
}

std::optional<DiskFile> Disk::examine(std::string_view path) {
  const Cursor::Place place = cursor_->locate(path);
  struct stat status {};
  if (place.folder >= 0 &&
      fstatat(place.folder, place.name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0) {
    return describe(status);
  }
  if (!means_absent(errno)) {
    throw os_error("examine", path);
  }
  return std::nullopt;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): other systems need the cursor.
std::string Disk::spelling_of(std::string_view path) {
  return std::string(path);
}

File Disk::open(std::string_view path) {
  File file = cursor_->open(path, O_RDONLY);
  // A write stamps the file when it starts, and reads don't wait for it. This seek does.
  if (lseek(descriptor_of(file), kSmallFileBytes, SEEK_DATA) > 0) {
    lseek(descriptor_of(file), 0, SEEK_SET);
  }
  return file;
}

std::string Disk::read(std::string_view path, Mode mode) {
  if (mode != Mode::kSymlink) {
    return cursor_->open(path, O_RDONLY).read_all(kMaxTextBytes);
  }
  const Cursor::Place place = cursor_->locate(path);
  std::array<char, PATH_MAX> target{};
  const ssize_t length =
      place.folder < 0 ? -1
                       : readlinkat(place.folder, place.name.c_str(), target.data(), target.size());
  if (length < 0) {
    throw os_error("read the link", path);
  }
  return {target.data(), static_cast<std::size_t>(length)};
}

File Disk::create(std::string_view path, Mode mode) {
  return cursor_->open(path, O_WRONLY | O_CREAT | O_EXCL, Missing::kMake,
                       mode == Mode::kExecutable ? 0777 : 0666);
}

File Disk::reopen(std::string_view path) {
  return cursor_->open(path, O_WRONLY);
}

void Disk::write(std::string_view path, Mode mode, std::string_view content) {
  if (mode != Mode::kSymlink) {
    create(path, mode).write(content);
    return;
  }
  const Cursor::Place place = cursor_->locate(path, Missing::kMake);
  if (symlinkat(std::string(content).c_str(), place.folder, place.name.c_str()) != 0) {
    throw os_error("create the link", path);
  }
}

void Disk::move(std::string_view from, std::string_view to) {
  // Finding the target closes the source's folder, so that is held apart.
  Disk source_side(*this);
  const Cursor::Place source = source_side.cursor_->locate(from);
  const Cursor::Place target = cursor_->locate(to, Missing::kMake);
  if (source.folder >= 0 &&
      renameat(source.folder, source.name.c_str(), target.folder, target.name.c_str()) == 0) {
    forget_folders();
  } else if (source.folder >= 0 && errno == EXDEV) {
    move_across(std::string(from), std::string(to));
  } else {
    errno = source.folder < 0 ? ENOENT : errno;
    throw os_error("move " + quote(from) + " to", to);
  }
}

void Disk::move_across(const std::string& from, const std::string& to) {
  const DiskFile source = examine(from).value();
  if (source.is_special) {
    errno = EXDEV;
    throw os_error("move " + quote(from) + " to", to);
  }
  if (source.is_folder()) {
    cursor_->enter(to, Missing::kMake);
    for (const auto& [name, file] : list(from)) {
      move(join_path(from, name), join_path(to, name));
    }
    remove_if_empty(from);
    return;
  }

  // The copy is built beside its target, in a folder whose name no scan looks at.
  const std::string folder(parent_path(to));
  const std::string spare_folder = join_path(folder, kControlFolder);
  const std::string spare = join_path(spare_folder, "moving");
  remove(spare);
  copy(from, spare, source.mode, [](std::uint64_t /*bytes*/) {});
  if (source.mode != Mode::kSymlink) {
    set_writable(spare, source.is_writable);
    open(spare).sync();
  }
  move(spare, to);
  remove_if_empty(spare_folder);
  for (std::string_view above = to; !above.empty();) {
    above = parent_path(above);
    cursor_->open(above, O_RDONLY).sync();
  }
  remove(from);
}

void Disk::copy(std::string_view from, std::string_view to, Mode mode,
                const std::function<void(std::uint64_t)>& advance) {
  if (mode == Mode::kSymlink) {
    write(to, mode, read(from, mode));
    return;
  }
  // The kernel shares the blocks instead of copying them, on disks that can.
  constexpr std::size_t kStepBytes = 32 << 20;
  const File source = open(from);
  const File target = create(to, mode);
  off_t offset = 0;
  const auto copy_some = [&] {
    const ssize_t count = copy_file_range(descriptor_of(source), &offset, descriptor_of(target),
                                          nullptr, kStepBytes, 0);
    return count < 0 && errno == EXDEV
               ? sendfile(descriptor_of(target), descriptor_of(source), &offset, kStepBytes)
               : count;
  };
  while (const ssize_t count = copy_some()) {
    if (count < 0) {
      throw os_error("copy " + quote(from) + " to", to);
    }
    advance(count);
  }
}

void Disk::sync_below(const std::string& folder) {
  // Each sync costs milliseconds, so past a few files one of the whole disk is quicker.
  constexpr std::size_t kMaxSingleSyncs = 32;
  std::vector<std::string> paths = {folder};
  for (std::size_t i = 0; i < paths.size() && paths.size() <= kMaxSingleSyncs; ++i) {
    for (const auto& [name, file] : list(paths[i])) {
      if (file.mode != Mode::kSymlink) {
        paths.push_back(join_path(paths[i], name));
      }
    }
  }
  if (paths.size() > kMaxSingleSyncs) {
    if (syncfs(descriptor_of(*cursor_->root())) != 0) {
      throw os_error("write", folder);
    }
    return;
  }
  for (auto above = parent_path(folder); !above.empty(); above = parent_path(above)) {
    paths.emplace_back(above);
  }
  for (const std::string& path : paths) {
    cursor_->open(path, O_RDONLY).sync();
  }
}

Stamp Disk::set_writable(std::string_view path, bool is_writable) {
  const File file = cursor_->open(path, O_RDONLY);
  const mode_t permissions = NativeFile::status(file).st_mode & ALLPERMS;
  const mode_t read_only = permissions & ~(S_IWUSR | S_IWGRP | S_IWOTH);
  if (fchmod(descriptor_of(file), is_writable ? permissions | S_IWUSR : read_only) != 0) {
    throw os_error("set the permissions of", path);
  }
  return file.examine().stamp;
}

bool Disk::make_folder(std::string_view folder) {
  for (std::string_view part = folder; !part.empty(); part = parent_path(part)) {
    if (const std::optional<DiskFile> file = examine(part); file && !file->is_folder()) {
      return false;
    }
  }
  cursor_->enter(folder, Missing::kMake);
  return true;
}

void Disk::remove(std::string_view path) {
  const Cursor::Place place = cursor_->locate(path);
  if (place.folder >= 0 && unlinkat(place.folder, place.name.c_str(), 0) != 0 && errno != ENOENT) {
    throw os_error("remove", path);
  }
}

bool Disk::remove_if_empty(std::string_view folder) {
  const Cursor::Place place = cursor_->locate(folder);
  if (place.folder < 0 || unlinkat(place.folder, place.name.c_str(), AT_REMOVEDIR) != 0) {
    return false;
  }
  forget_folders();
  return true;
}

std::int64_t Disk::clock() {
  // The disk's own clock is what counts: it may tick slowly, or belong to another machine.
  const File control = cursor_->open(kControlFolder, O_RDONLY);
  futimens(descriptor_of(control), nullptr);
  return control.examine().stamp.ctime;
}

}  // namespace flr
