// What a revision's id covers. The fields can hold a git commit's byte for byte.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/content/id.h"

namespace flr {

inline constexpr std::size_t kMaxMessageBytes = 1 << 20;

struct Signature {
  std::string name;
  std::string email;
  std::int64_t time = 0;
  std::string zone;  // As "+0100".

  bool operator==(const Signature&) const = default;
};

struct RevisionContent {
  Id tree;
  std::vector<Id> parents;
  Signature author;
  Signature committer;
  std::string encoding;  // Of the message; empty for UTF-8.
  std::string message;

  [[nodiscard]] Id id() const;
};

}  // namespace flr
