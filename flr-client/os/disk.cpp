#include "flr-client/os/disk.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <thread>

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/path.h"
#include "lib/content/text_diff.h"

namespace flr::client {
namespace {

constexpr int kFolderFlags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;

std::int64_t nanoseconds(const timespec& time) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 +
                                   time.tv_nsec);
}

DiskFile describe(const struct stat& status) {
  DiskFile file{.stamp = {static_cast<std::uint64_t>(status.st_size), nanoseconds(status.st_mtim),
                          nanoseconds(status.st_ctim), status.st_ino},
                .is_writable = (status.st_mode & S_IWUSR) != 0};
  if (S_ISDIR(status.st_mode)) {
    file.mode = Mode::kFolder;
  } else if (S_ISLNK(status.st_mode)) {
    file.mode = Mode::kSymlink;
  } else if (!S_ISREG(status.st_mode)) {
    file.is_special = true;
  } else if ((status.st_mode & S_IXUSR) != 0) {
    file.mode = Mode::kExecutable;
  }
  return file;
}

std::string spelling_on_disk(int folder, std::string_view name) {
  if (!is_ascii(name)) {
    struct stat status {};
    for (const std::string& spelling : {std::string(name), composed(name), decomposed(name)}) {
      if (fstatat(folder, spelling.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0) {
        return spelling;
      }
    }
  }
  return std::string(name);
}

bool means_absent(int error) {
  return error == ENOENT || error == ENOTDIR || error == ELOOP;
}

}  // namespace

DiskFile examine_open(const File& file) {
  return describe(file.status());
}

Disk::Disk(const std::filesystem::path& root)
    : root_(std::make_shared<const File>(File::open(root, O_RDONLY | O_DIRECTORY))) {}

int Disk::enter(std::string_view folder, Missing missing) {
  int descriptor = root_->descriptor();
  std::size_t depth = 0;
  for (const std::string_view name : split(folder, '/')) {
    if (depth >= chain_.size() || chain_[depth].name() != name) {
      chain_.resize(depth);
      const std::string spelled = spelling_on_disk(descriptor, name);
      int next = openat(descriptor, spelled.c_str(), kFolderFlags);
      if (next < 0 && errno == ENOENT && missing == Missing::kMake &&
          (mkdirat(descriptor, spelled.c_str(), 0777) == 0 || errno == EEXIST)) {
        next = openat(descriptor, spelled.c_str(), kFolderFlags);
      }
      if (next < 0 && missing == Missing::kLeave && means_absent(errno)) {
        return -1;
      }
      if (next < 0) {
        throw os_error("open the folder", {folder.begin(), name.end()});
      }
      chain_.emplace_back(next, std::string(name));
    }
    descriptor = chain_[depth++].descriptor();
  }
  return descriptor;
}

Disk::Place Disk::locate(std::string_view path, Missing missing) {
  const int folder = enter(parent_path(path), missing);
  if (folder < 0) {
    errno = ENOENT;
    return {folder};
  }
  return {folder, path.empty() ? "." : spelling_on_disk(folder, base_name(path))};
}

std::optional<DiskFile> Disk::examine(std::string_view path) {
  const Place place = locate(path);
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

std::vector<std::pair<std::string, DiskFile>> Disk::list(std::string_view folder) {
  std::vector<std::pair<std::string, DiskFile>> files;
  const Place place = locate(folder);
  const int descriptor =
      place.folder < 0 ? -1 : openat(place.folder, place.name.c_str(), kFolderFlags);
  if (descriptor < 0 && means_absent(errno)) {
    return files;
  }
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(descriptor < 0 ? nullptr : fdopendir(descriptor),
                                                   closedir);
  while (stream) {
    errno = 0;
    const dirent* item = readdir(stream.get());
    if (item == nullptr) {
      break;
    }
    const std::string_view name = item->d_name;
    struct stat status {};
    if (name == "." || name == "..") {
      continue;
    }
    if (item->d_type == DT_DIR) {
      files.emplace_back(name, DiskFile{Mode::kFolder, {.inode = item->d_ino}});
    } else if (fstatat(descriptor, item->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
      files.emplace_back(name, describe(status));
    } else if (errno != ENOENT) {
      throw os_error("examine", join_path(folder, name));
    }
  }
  if (errno != 0) {
    throw os_error("list", folder);
  }
  return files;
}

File Disk::open_with(std::string_view path, int flags, Missing missing, mode_t permissions) {
  // Without O_NONBLOCK, a pipe that has just taken the file's place would hang us.
  flags |= O_NOFOLLOW | O_CLOEXEC | O_NONBLOCK;
  const Place place = locate(path, missing);
  const int descriptor =
      place.folder < 0 ? -1 : openat(place.folder, place.name.c_str(), flags, permissions);
  if (descriptor < 0) {
    throw os_error((flags & O_CREAT) != 0 ? "create" : "open", path);
  }
  return {descriptor, std::string(path)};
}

File Disk::open(std::string_view path) {
  File file = open_with(path, O_RDONLY, Missing::kLeave);
  // A write stamps the file when it starts, and reads don't wait for it. This seek does.
  lseek(file.descriptor(), kSmallFileBytes, SEEK_DATA);
  return file;
}

std::string Disk::read(std::string_view path, Mode mode) {
  if (mode != Mode::kSymlink) {
    return open_with(path, O_RDONLY, Missing::kLeave).read_all(kMaxTextBytes);
  }
  const Place place = locate(path);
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
  return open_with(path, O_WRONLY | O_CREAT | O_EXCL, Missing::kMake,
                   mode == Mode::kExecutable ? 0777 : 0666);
}

File Disk::reopen(std::string_view path) {
  return open_with(path, O_WRONLY, Missing::kLeave);
}

void Disk::write(std::string_view path, Mode mode, std::string_view content) {
  if (mode != Mode::kSymlink) {
    create(path, mode).write(content);
    return;
  }
  const Place place = locate(path, Missing::kMake);
  if (symlinkat(std::string(content).c_str(), place.folder, place.name.c_str()) != 0) {
    throw os_error("create the link", path);
  }
}

void Disk::move(std::string_view from, std::string_view to) {
  // Finding the target closes the source's folder, so that is held apart.
  Disk source_side(*this);
  const Place source = source_side.locate(from);
  const Place target = locate(to, Missing::kMake);
  if (source.folder >= 0 &&
      renameat(source.folder, source.name.c_str(), target.folder, target.name.c_str()) == 0) {
    chain_.clear();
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
    enter(to, Missing::kMake);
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
    open_with(above, O_RDONLY, Missing::kLeave).sync();
  }
  remove(from);
}

bool Disk::have_same_content(std::string_view first, std::string_view second) {
  const std::optional<DiskFile> one = examine(first);
  const std::optional<DiskFile> other = examine(second);
  if (!one || !other || !one->is_storable() || !other->is_storable() || one->mode != other->mode ||
      one->stamp.size != other->stamp.size) {
    return false;
  }
  if (one->mode == Mode::kSymlink) {
    return read(first, one->mode) == read(second, one->mode);
  }
  const std::array files = {open(first), open(second)};
  std::array blocks = {std::string(kSmallFileBytes, '\0'), std::string(kSmallFileBytes, '\0')};
  for (std::uint64_t offset = 0; offset < one->stamp.size; offset += kSmallFileBytes) {
    if (files[0].read_at(offset, blocks[0]) != files[1].read_at(offset, blocks[1]) ||
        blocks[0] != blocks[1]) {
      return false;
    }
  }
  return true;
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
    const ssize_t count =
        copy_file_range(source.descriptor(), &offset, target.descriptor(), nullptr, kStepBytes, 0);
    return count < 0 && errno == EXDEV
               ? sendfile(target.descriptor(), source.descriptor(), &offset, kStepBytes)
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
  constexpr std::size_t kMaxSingly = 32;
  std::vector<std::string> paths = {folder};
  for (std::size_t i = 0; i < paths.size() && paths.size() <= kMaxSingly; ++i) {
    for (const auto& [name, file] : list(paths[i])) {
      if (file.mode != Mode::kSymlink) {
        paths.push_back(join_path(paths[i], name));
      }
    }
  }
  if (paths.size() > kMaxSingly) {
    if (syncfs(root_->descriptor()) != 0) {
      throw os_error("write", folder);
    }
    return;
  }
  for (auto above = parent_path(folder); !above.empty(); above = parent_path(above)) {
    paths.emplace_back(above);
  }
  for (const std::string& path : paths) {
    open_with(path, O_RDONLY, Missing::kLeave).sync();
  }
}

Stamp Disk::set_writable(std::string_view path, bool is_writable) {
  const File file = open_with(path, O_RDONLY, Missing::kLeave);
  const mode_t permissions = file.status().st_mode & ALLPERMS;
  const mode_t read_only = permissions & ~(S_IWUSR | S_IWGRP | S_IWOTH);
  if (fchmod(file.descriptor(), is_writable ? permissions | S_IWUSR : read_only) != 0) {
    throw os_error("set the permissions of", path);
  }
  return examine_open(file).stamp;
}

void Disk::remove(std::string_view path) {
  const Place place = locate(path);
  if (place.folder >= 0 && unlinkat(place.folder, place.name.c_str(), 0) != 0 && errno != ENOENT) {
    throw os_error("remove", path);
  }
}

void Disk::remove_with_empty_folders(std::string_view path) {
  remove(path);
  do {
    path = parent_path(path);
  } while (!path.empty() && remove_if_empty(path));
}

bool Disk::remove_if_empty(std::string_view folder) {
  const Place place = locate(folder);
  if (place.folder < 0 || unlinkat(place.folder, place.name.c_str(), AT_REMOVEDIR) != 0) {
    return false;
  }
  chain_.clear();
  return true;
}

bool Disk::remove_if_hollow(std::string_view folder) {
  for (const auto& [name, file] : list(folder)) {
    if (!file.is_folder() || !remove_if_hollow(join_path(folder, name))) {
      return false;
    }
  }
  return remove_if_empty(folder);
}

std::int64_t Disk::clock() {
  // The disk's own clock is what counts: it may tick slowly, or belong to another machine.
  const File control = open_with(kControlFolder, O_RDONLY, Missing::kLeave);
  futimens(control.descriptor(), nullptr);
  return examine_open(control).stamp.ctime;
}

std::int64_t Disk::clock_after(std::int64_t ctime) {
  constexpr int kMaxWaits = 20;
  std::int64_t now = clock();
  for (int waits = 0; now <= ctime && waits < kMaxWaits; ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    now = clock();
  }
  return now;
}

}  // namespace flr::client
