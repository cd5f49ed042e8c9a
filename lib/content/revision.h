// The content of a revision, from which its id is computed. These fields can hold those of a git
// commit byte for byte.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/content/id.h"

namespace flr {

inline constexpr std::size_t kMaxMessageBytes = 1 << 20;

// Who made a revision, and when. As in git, this is not a cryptographic signature.
struct Signature {
  std::string name;
  std::string email;
  std::int64_t time = 0;
  std::string zone;  // The offset from UTC, such as "+0100".

  bool operator==(const Signature&) const = default;
};

struct RevisionContent {
  Id tree;
  std::vector<Id> parents;
  Signature author;
  Signature committer;
  std::string encoding;  // The encoding of the message. Empty for UTF-8.
  std::string message;

  [[nodiscard]] Id id() const;
};

}  // namespace flr
