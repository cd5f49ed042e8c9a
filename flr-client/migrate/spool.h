// A temporary file without a name, for what would not fit in memory. Threads: one at a time.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "lib/os/file.h"

namespace flr::client {

class Spool {
 public:
  struct Place {
    std::uint64_t offset = 0;
    std::size_t size = 0;
  };

  Place add(std::string_view bytes) {
    file_.write_at(end_, bytes);
    return {std::exchange(end_, end_ + bytes.size()), bytes.size()};
  }

  [[nodiscard]] std::string read(const Place& place) const {
    std::string bytes(place.size, '\0');
    bytes.resize(file_.read_at(place.offset, bytes));
    return bytes;
  }

  // Makes every Place invalid, so that the room is used again.
  void clear() { end_ = 0; }

 private:
  File file_ = File::temporary();
  std::uint64_t end_ = 0;
};

}  // namespace flr::client
