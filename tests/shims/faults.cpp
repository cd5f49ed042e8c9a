// Injects one fault into a program's writes, syncs, truncations and renames below FAULT_ROOT.
//
// Steps count from the moment that the file FAULT_PLAN exists. It holds "KIND STEP":
//
//   error  that step fails with EIO
//   full   it fails with ENOSPC, as does every later write until the plan is removed
//   kill   the program is killed just before it
//   power  the same, and every file loses what was written to it since its last sync
//   torn   the same, but about half of those writes survive, as when a disk reorders them
//
// When the fault strikes, FAULT_PLAN.hit is created. A program that exits one step short of the
// plan has its power cut then. Changes of names are never undone, since a journalling file system
// keeps those in order. FAULT_BOOT names a file to stand for the machine's boot id.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <random>
#include <ranges>
#include <string>
#include <vector>

namespace {

std::string setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string link_to(int descriptor) {
  return "/proc/self/fd/" + std::to_string(descriptor);
}

std::string path_of(int descriptor) {
  std::error_code no_such_link;
  return std::filesystem::read_symlink(link_to(descriptor), no_such_link);
}

std::string read_range(int descriptor, off_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(std::max<ssize_t>(pread(descriptor, bytes.data(), count, offset), 0));
  return bytes;
}

// What has happened to one file since its last sync.
class Unsynced {
 public:
  // The descriptor is never closed, since that would drop SQLite's locks on the file.
  explicit Unsynced(int descriptor) : own_(open(link_to(descriptor).c_str(), O_RDWR)) {}

  void before_write(off_t offset, std::string_view bytes) {
    note({offset, read_range(own_, offset, bytes.size()), std::string(bytes)});
  }

  void before_truncation(off_t size) {
    note({size, read_range(own_, size, std::max<off_t>(lseek(own_, 0, SEEK_END) - size, 0))});
  }

  void synced() { changes_.clear(); }

  // The times stay, as they do when only a file's metadata has reached the disk.
  void lose(std::mt19937* survival) {
    struct stat status {};
    if (changes_.empty() || fstat(own_, &status) != 0) {
      return;
    }
    for (const Change& change : std::views::reverse(changes_)) {
      put(change.offset, change.old_bytes);
    }
    syscall(SYS_ftruncate, own_, survival != nullptr ? std::max(size_, status.st_size) : size_);
    for (const Change& change : changes_) {
      if (survival != nullptr && (*survival)() % 2 == 0) {
        put(change.offset, change.new_bytes);
      }
    }
    const std::array times{status.st_atim, status.st_mtim};
    futimens(own_, times.data());
  }

 private:
  struct Change {
    off_t offset;
    std::string old_bytes;
    std::string new_bytes;
  };

  void note(Change change) {
    size_ = changes_.empty() ? lseek(own_, 0, SEEK_END) : size_;
    changes_.push_back(std::move(change));
  }

  void put(off_t offset, std::string_view bytes) const {
    syscall(SYS_pwrite64, own_, bytes.data(), bytes.size(), offset);
  }

  const int own_;
  off_t size_ = 0;
  std::vector<Change> changes_;
};

class Faults {
 public:
  enum class Step { kWrite, kOther };

  // Never destroyed: threads may write while the program exits.
  static Faults& instance() {
    static auto* const faults = new Faults;
    return *faults;
  }

  // Runs `act` as one step, if the path is watched. It gets the file's record, if there is one.
  template <typename Act>
  long step(Step step, int descriptor, const std::string& path, Act act) {
    if (!path.starts_with(root_)) {
      return act(nullptr);
    }
    const std::lock_guard lock(mutex_);
    if (const int error = strike(step)) {
      errno = error;
      return -1;
    }
    // SQLite's shared memory is set up anew after a restart.
    return act(descriptor < 0 || path.ends_with("-shm") ? nullptr : record_of(descriptor));
  }

  // Only inside a step.
  void all_synced() {
    for (auto& [inode, file] : files_) {
      file.synced();
    }
  }

  void exiting() {
    const std::lock_guard lock(mutex_);
    if (kind_ == "power" || kind_ == "torn") {
      strike(Step::kOther);
    }
  }

 private:
  Unsynced* record_of(int descriptor) {
    struct stat status {};
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
      return nullptr;
    }
    return &files_.try_emplace(status.st_ino, descriptor).first->second;
  }

  // Returns the errno with which this step fails, or 0.
  int strike(Step step) {
    if (kind_.empty() && !(std::ifstream(plan_) >> kind_ >> planned_)) {
      kind_.clear();
      return 0;
    }
    if (++steps_ != planned_) {
      const bool is_full = kind_ == "full" && steps_ > planned_ && std::filesystem::exists(plan_);
      return is_full && step == Step::kWrite ? ENOSPC : 0;
    }
    const std::ofstream hit(plan_ + ".hit");
    if (kind_ == "error" || kind_ == "full") {
      return kind_ == "full" ? ENOSPC : EIO;
    }
    std::mt19937 survival(planned_);
    for (auto& [inode, file] : files_) {
      if (kind_ != "kill") {
        file.lose(kind_ == "torn" ? &survival : nullptr);
      }
    }
    return std::raise(SIGKILL);
  }

  const std::string root_ = setting("FAULT_ROOT");
  const std::string plan_ = setting("FAULT_PLAN");
  std::mutex mutex_;
  std::string kind_;
  long planned_ = 0;
  long steps_ = 0;
  std::map<ino_t, Unsynced> files_;
};

template <typename Act>
long step_on(int descriptor, Faults::Step step, Act act) {
  return Faults::instance().step(step, descriptor, path_of(descriptor), act);
}

// A negative offset stands for the descriptor's own.
ssize_t write_step(int descriptor, const void* bytes, size_t count, off_t offset) {
  return step_on(descriptor, Faults::Step::kWrite, [&](Unsynced* file) {
    if (file != nullptr) {
      file->before_write(offset < 0 ? lseek(descriptor, 0, SEEK_CUR) : offset,
                         {static_cast<const char*>(bytes), count});
    }
    return syscall(offset < 0 ? SYS_write : SYS_pwrite64, descriptor, bytes, count, offset);
  });
}

// Only the record matters, so the real disk is spared the wait.
int sync_step(int descriptor, bool whole_disk) {
  return static_cast<int>(step_on(descriptor, Faults::Step::kOther, [&](Unsynced* file) {
    if (whole_disk) {
      Faults::instance().all_synced();
    } else if (file != nullptr) {
      file->synced();
    }
    return 0L;
  }));
}

int truncate_step(int descriptor, off_t size) {
  return static_cast<int>(step_on(descriptor, Faults::Step::kOther, [&](Unsynced* file) {
    if (file != nullptr) {
      file->before_truncation(size);
    }
    return syscall(SYS_ftruncate, descriptor, size);
  }));
}

int rename_step(int from_folder, const char* from, int to_folder, const char* to) {
  const std::filesystem::path folder =
      to_folder == AT_FDCWD ? std::filesystem::current_path().string() : path_of(to_folder);
  return static_cast<int>(
      Faults::instance().step(Faults::Step::kOther, -1, folder / to, [&](Unsynced* /*file*/) {
        return syscall(SYS_renameat2, from_folder, from, to_folder, to, 0);
      }));
}

[[gnu::destructor]] void at_exit() {
  Faults::instance().exiting();
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved.
extern "C" {

ssize_t write(int file, const void* bytes, size_t count) {
  return write_step(file, bytes, count, -1);
}
ssize_t pwrite(int file, const void* bytes, size_t count, off_t offset) {
  return write_step(file, bytes, count, offset);
}
ssize_t pwrite64(int file, const void* bytes, size_t count, off_t offset) {
  return write_step(file, bytes, count, offset);
}
int fsync(int file) {
  return sync_step(file, false);
}
int fdatasync(int file) {
  return sync_step(file, false);
}
int syncfs(int file) {
  return sync_step(file, true);
}
int ftruncate(int file, off_t size) {
  return truncate_step(file, size);
}
int ftruncate64(int file, off_t size) {
  return truncate_step(file, size);
}
int rename(const char* from, const char* to) {
  return rename_step(AT_FDCWD, from, AT_FDCWD, to);
}
int renameat(int from_folder, const char* from, int to_folder, const char* to) {
  return rename_step(from_folder, from, to_folder, to);
}

// FLR always gives the source's offset, and never the target's.
ssize_t copy_file_range(int from, off_t* offset, int to, off_t* /*to_offset*/, size_t count,
                        unsigned /*flags*/) {
  const std::string bytes = read_range(from, *offset, std::min<size_t>(count, 1 << 20));
  const ssize_t written = bytes.empty() ? 0 : write_step(to, bytes.data(), bytes.size(), -1);
  *offset += std::max<ssize_t>(written, 0);
  return written;
}

int open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  const char* boot = std::getenv("FAULT_BOOT");
  const bool is_boot_id = boot != nullptr && std::string_view(path).ends_with("random/boot_id");
  return static_cast<int>(syscall(SYS_openat, AT_FDCWD, is_boot_id ? boot : path, flags, mode));
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
