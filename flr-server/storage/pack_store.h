// A place for packs: files that never change, and that hold the stored bytes of many objects.
//
// A name is "FOLDER/FILE" or "FILE", of letters, digits and ".-_~". Every function throws kBusy if
// the place does not answer, so nullopt always means that it answered, and lacks those bytes.
// Threads: any.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/error.h"

namespace flr::server {

// A pack ends with the object that takes it past this size.
inline constexpr std::size_t kPackBytes = 32 << 20;

struct PackRange {
  std::string pack;
  std::uint64_t start = 0;
  std::uint64_t length = 0;  // Never 0.

  auto operator<=>(const PackRange&) const = default;
};

class PackStore {
 public:
  virtual ~PackStore() = default;

  // All of it is durable once this returns. If it throws, the file is whole or absent.
  virtual void put(const std::string& name, std::string_view bytes) = 0;
  virtual std::optional<std::string> get(const std::string& name) = 0;
  // One result for each range. It may be shorter than asked for, if the pack has been cut.
  virtual std::vector<std::optional<std::string>> get_ranges(std::span<const PackRange> ranges) = 0;
  // The names that start with `prefix`, which includes their folder.
  virtual std::vector<std::string> list(const std::string& prefix) = 0;
  // Leaves no earlier version behind. A name that is absent is no error.
  virtual void remove(const std::string& name) = 0;
};

inline Error storage_failure(const std::string& cause) {
  return {Code::kBusy, "the server cannot use the storage of its content", cause,
          "nothing is lost; try again later, and tell the server's admin if it goes on"};
}

}  // namespace flr::server
