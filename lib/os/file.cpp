// The part of File that is the same on every system.
#include "lib/os/file.h"

#include <array>

#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/os/machine.h"

namespace flr {

File& File::operator=(File&& other) noexcept {
  std::swap(handle_, other.handle_);
  name_.swap(other.name_);
  return *this;
}

std::string File::read_all(std::size_t max_bytes) const {
  std::string content;
  std::array<char, 64 << 10> block;
  while (const std::size_t count = read(block)) {
    content.append(block.data(), count);
    if (content.size() > max_bytes) {
      throw Error(Code::kTooLarge, "cannot read " + quote(name_),
                  "it is larger than " + human_bytes(max_bytes), "make it smaller, then try again");
    }
  }
  return content;
}

std::optional<std::string> read_small_file(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) {
    return std::nullopt;
  }
  return File::open(path, Open::kRead).read_all(1 << 20);
}

void replace_file(const std::filesystem::path& path, std::string_view content, Readers readers) {
  // Stage beside the target, because a rename cannot cross file systems.
  const std::filesystem::path staged = path.string() + ".new-" + to_hex(random_bytes(4));
  try {
    const File file = File::open(staged, Open::kCreate, readers);
    file.write(content);
    file.sync();
    std::filesystem::rename(staged, path);
  } catch (...) {
    std::error_code ignored;
    std::filesystem::remove(staged, ignored);
    throw;
  }
  sync_folder(std::filesystem::absolute(path).parent_path());
}

}  // namespace flr
