// Finds the chunk that stood at the same place in a file's earlier version, as a base for a delta.
// Threads: any.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "lib/content/chunk_list.h"

namespace flr {

class EarlierChunks {
 public:
  explicit EarlierChunks(ChunkList chunks);

  // `chunks` are consecutive, and start at `offset` of the new version. Returns an id for each,
  // which is empty if the earlier version has that very chunk, or has nothing there.
  [[nodiscard]] std::vector<Id> find(std::span<const Piece> chunks, std::uint64_t offset) const;

 private:
  // The index of the earlier chunk that this one is, or has been edited from without a change of
  // its size. Of several, it is the nearest to `offset`.
  [[nodiscard]] std::optional<std::size_t> twin_of(const Piece& chunk, std::int64_t offset) const;

  ChunkList chunks_;
  std::vector<std::int64_t> starts_;
  std::unordered_map<Id, std::size_t> by_id_;
  std::vector<std::pair<std::uint64_t, std::int64_t>> by_size_;  // Sizes and starts, sorted.
};

}  // namespace flr
