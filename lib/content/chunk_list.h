// What a large file is made of.
//
// A list names chunks, or lower lists. Lists are cut by their content as chunks are, so an edit
// changes one short list on each level, and no object grows with the file.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "lib/content/id.h"

namespace flr {

// A run of a file's bytes: a chunk, or a list.
struct Piece {
  Id id;
  std::uint64_t size = 0;

  bool operator==(const Piece&) const = default;
};

using ChunkList = std::vector<Piece>;

inline constexpr std::uint64_t kMaxFileBytes = std::uint64_t{1} << 40;
inline constexpr std::size_t kMaxListPieces = 2048;
// Each level has at least 16 times fewer pieces than the one below, so this fits any file.
inline constexpr std::size_t kMaxListLevels = 12;

struct ListObject {
  Piece piece;
  std::string bytes;
};

// The lists that describe `chunks`, lowest level first. The last one's id is the file's.
std::vector<std::vector<ListObject>> build_lists(ChunkList chunks);

// Throws kCorrupt unless `bytes` is a well-formed list.
ChunkList parse_list(std::string_view bytes);

// The chunks of a file, in order. `read` returns a list's bytes, already checked against its id.
// Throws kCorrupt if sizes don't add up.
ChunkList flatten(const Piece& file, const std::function<std::string(const Id&)>& read);

}  // namespace flr
