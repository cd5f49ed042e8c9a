#include "lib/content/earlier_chunks.h"

#include <algorithm>
#include <cstdlib>

namespace flr {

EarlierChunks::EarlierChunks(ChunkList chunks) : chunks_(std::move(chunks)) {
  std::int64_t start = 0;
  for (const Piece& chunk : chunks_) {
    by_id_.try_emplace(chunk.id, starts_.size());
    by_size_.emplace_back(chunk.size, start);
    starts_.push_back(start);
    start += static_cast<std::int64_t>(chunk.size);
  }
  std::ranges::sort(by_size_);
}

std::optional<std::size_t> EarlierChunks::twin_of(const Piece& chunk, std::int64_t offset) const {
  if (const auto same = by_id_.find(chunk.id); same != by_id_.end()) {
    return same->second;
  }
  // Sizes spread over 100,000 values, so within this distance two seldom agree by chance.
  constexpr std::int64_t kMaxDistance = 16 << 20;
  const auto next = std::ranges::lower_bound(by_size_, std::pair(chunk.size, offset));
  std::optional<std::int64_t> nearest;
  for (auto near = next - (next != by_size_.begin() ? 1 : 0);
       near != by_size_.end() && near <= next; ++near) {
    const std::int64_t limit = nearest ? std::abs(*nearest - offset) : kMaxDistance;
    if (near->first == chunk.size && std::abs(near->second - offset) < limit) {
      nearest = near->second;
    }
  }
  if (!nearest) {
    return std::nullopt;
  }
  return std::ranges::lower_bound(starts_, *nearest) - starts_.begin();
}

std::vector<Id> EarlierChunks::find(std::span<const Piece> chunks, std::uint64_t offset) const {
  // 1. A twin tells by how much the content around it has moved. The first one tells it for the
  // chunks before it too.
  auto start = static_cast<std::int64_t>(offset);
  std::int64_t shift = 0;
  for (std::int64_t at = start; const Piece& chunk : chunks) {
    if (const auto twin = twin_of(chunk, at)) {
      shift = starts_[*twin] - at;
      break;
    }
    at += static_cast<std::int64_t>(chunk.size);
  }

  // 2. A chunk without a twin gets the one that had its middle.
  std::vector<Id> bases;
  for (const Piece& chunk : chunks) {
    const auto size = static_cast<std::int64_t>(chunk.size);
    std::optional<std::size_t> index = twin_of(chunk, start + shift);
    if (index) {
      shift = starts_[*index] - start;
    } else if (!chunks_.empty()) {
      const std::int64_t middle = std::max<std::int64_t>(start + shift + size / 2, 0);
      index = std::ranges::upper_bound(starts_, middle) - starts_.begin() - 1;
      if (middle > starts_.back() + static_cast<std::int64_t>(chunks_.back().size) + size) {
        index.reset();
      }
    }
    bases.push_back(index && chunks_[*index].id != chunk.id ? chunks_[*index].id : Id());
    start += size;
  }
  return bases;
}

}  // namespace flr
