// What a disk says about a file, without reading it.
#pragma once

#include <cstdint>

#include "lib/content/entry.h"

namespace flr {

// Changes whenever a file does, since no program can set a file's ctime back.
struct Stamp {
  std::uint64_t size = 0;
  std::int64_t mtime = 0;  // Nanoseconds.
  std::int64_t ctime = 0;
  std::uint64_t inode = 0;

  bool operator==(const Stamp&) const = default;
};

struct DiskFile {
  Mode mode = Mode::kFile;
  Stamp stamp;
  bool is_special = false;  // A device, pipe or socket, which FLR cannot store.
  bool is_writable = true;

  [[nodiscard]] bool is_folder() const { return mode == Mode::kFolder; }
  [[nodiscard]] bool is_storable() const { return !is_folder() && !is_special; }
};

}  // namespace flr
