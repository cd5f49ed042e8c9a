#include "lib/base/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>

#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr {

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  name_.swap(other.name_);
  return *this;
}

File::~File() {
  if (is_open()) {
    close(descriptor_);
  }
}

File File::open(const std::filesystem::path& path, int flags, mode_t mode) {
  const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, mode);
  if (descriptor < 0) {
    throw os_error("open", path.string());
  }
  return {descriptor, path.string()};
}

File File::temporary() {
  std::string name = std::filesystem::temp_directory_path() / "flr-XXXXXX";
  const int descriptor = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor < 0) {
    throw os_error("create", name);
  }
  unlink(name.c_str());
  return {descriptor, name};
}

std::size_t File::read(std::span<char> into) const {
  const ssize_t count = ::read(descriptor_, into.data(), into.size());
  if (count < 0) {
    throw os_error("read", name_);
  }
  return count;
}

std::size_t File::read_at(std::uint64_t offset, std::span<char> into) const {
  std::size_t done = 0;
  while (done < into.size()) {
    const auto position = static_cast<off_t>(offset + done);
    const ssize_t count = pread(descriptor_, into.data() + done, into.size() - done, position);
    if (count < 0) {
      throw os_error("read", name_);
    }
    if (count == 0) {
      break;
    }
    done += count;
  }
  return done;
}

std::string File::read_all(std::size_t most) const {
  std::string content;
  std::array<char, 64 << 10> block;
  while (const std::size_t count = read(block)) {
    content.append(block.data(), count);
    if (content.size() > most) {
      throw Error(Code::kTooLarge, "cannot read " + quote(name_),
                  "it is larger than " + human_bytes(most), "make it smaller, then try again");
    }
  }
  return content;
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0) {
      throw os_error("write", name_);
    }
    bytes.remove_prefix(count);
  }
}

void File::write_at(std::uint64_t offset, std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count =
        pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0) {
      throw os_error("write", name_);
    }
    bytes.remove_prefix(count);
    offset += count;
  }
}

void File::replace_content(std::string_view bytes) const {
  write_at(0, bytes);
  if (ftruncate(descriptor_, std::ssize(bytes)) != 0) {
    throw os_error("write", name_);
  }
}

void File::sync() const {
  if (fsync(descriptor_) != 0) {
    throw os_error("write", name_);
  }
}

struct stat File::status() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) {
    throw os_error("examine", name_);
  }
  return status;
}

bool File::try_lock() const {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {
    return true;
  }
  if (errno != EWOULDBLOCK) {
    throw os_error("lock", name_);
  }
  return false;
}

void File::lock() const {
  if (flock(descriptor_, LOCK_EX) != 0) {
    throw os_error("lock", name_);
  }
}

std::optional<std::string> read_small_file(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) {
    return std::nullopt;
  }
  return File::open(path, O_RDONLY).read_all(1 << 20);
}

void replace_file(const std::filesystem::path& path, std::string_view content, mode_t mode) {
  // Stage beside the target, because a rename cannot cross file systems.
  const std::filesystem::path staged = path.string() + ".new-" + to_hex(random_bytes(4));
  try {
    const File file = File::open(staged, O_WRONLY | O_CREAT | O_EXCL, mode);
    file.write(content);
    file.sync();
    std::filesystem::rename(staged, path);
  } catch (...) {
    unlink(staged.c_str());
    throw;
  }
  sync_folder(std::filesystem::absolute(path).parent_path());
}

void sync_folder(const std::filesystem::path& path) {
  File::open(path, O_RDONLY | O_DIRECTORY).sync();
}

}  // namespace flr
