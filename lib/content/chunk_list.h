// Chunk lists, which say what chunks a large file is made of.
//
// A list names chunks, or lists of a lower level. As with chunks, the content decides where one
// list ends and the next begins. So an edit changes one short list on each level, and no object
// grows with the size of the file.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/content/id.h"

namespace flr {

// A consecutive part of a file: one chunk, or all the chunks that one list covers.
struct Piece {
  Id id;
  std::uint64_t size = 0;

  bool operator==(const Piece&) const = default;
};

using ChunkList = std::vector<Piece>;

inline constexpr std::uint64_t kMaxFileBytes = std::uint64_t{1} << 40;
inline constexpr std::size_t kMaxListPieces = 2048;
// Each level has at most a sixteenth of the pieces of the level below, so this is enough for any
// file.
inline constexpr std::size_t kMaxListLevels = 12;

// Cuts a part of a file that starts at a chunk's start. Unless the file ends with it, its last
// bytes are left for the next part, since a cut there needs what follows. The chunks have no ids
// yet.
ChunkList cut_chunks(std::string_view part, bool is_last);
// Gives those chunks their ids. It is a step of its own, since only cutting must be done in order.
void hash_chunks(std::string_view part, ChunkList& chunks);

// One list as it is stored, with the piece by which a higher list names it.
struct ListObject {
  Piece piece;
  std::string bytes;
};

// Builds the lists that describe `chunks`, lowest level first. The top level has a single list,
// whose id is the file's id.
std::vector<std::vector<ListObject>> build_lists(ChunkList chunks);

// Throws kCorrupt unless `bytes` is a well-formed list.
ChunkList parse_list(std::string_view bytes);

// Returns the chunks of a file, in order. `read` must return a list's bytes, already checked
// against its id. Throws kCorrupt if the sizes do not add up.
ChunkList flatten(const Piece& file, const std::function<std::string(const Id&)>& read);

}  // namespace flr
