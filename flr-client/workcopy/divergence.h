// Where a working copy's history diverges from that of a server which was restored from a backup.
#pragma once

#include <cstdint>
#include <optional>

namespace flr::client {

struct Divergence {
  // The newest revision that both have. It is nullopt if that is not known; each file that differs
  // from the head of the branch then becomes a conflict.
  std::optional<std::uint64_t> shared;
  std::uint64_t lost = 0;    // How many of the revisions that the copy knows are gone.
  bool ended_merge = false;  // A merge was under way. Its changes stay.
};

}  // namespace flr::client
