#include "lib/content/chunk_list.h"

#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/content/chunker.h"

namespace flr {
namespace {

// Part of the storage format: once a list has 16 pieces, it ends after the first piece whose id
// ends in a zero byte. That gives 271 pieces on average, or about 10 KB.
bool ends_list(const Piece& piece, std::size_t count) {
  constexpr std::size_t kMinPieces = 16;
  return count == kMaxListPieces || (count >= kMinPieces && piece.id.bytes().back() == 0);
}

std::vector<ListObject> build_level(const ChunkList& pieces) {
  std::vector<ListObject> lists;
  ListObject list;
  std::size_t count = 0;
  for (const Piece& piece : pieces) {
    list.bytes += piece.id.bytes();
    put_varint(list.bytes, piece.size);
    list.piece.size += piece.size;
    if (ends_list(piece, ++count) || &piece == &pieces.back()) {
      list.piece.id = Id::of(ObjectKind::kList, list.bytes);
      lists.push_back(std::move(list));
      list = {};
      count = 0;
    }
  }
  return lists;
}

void flatten_into(ChunkList& chunks, const Piece& piece, std::size_t level,
                  const std::function<std::string(const Id&)>& read) {
  if (piece.id.kind() == ObjectKind::kChunk) {
    // Only a file's last chunk may be short. Otherwise a few small lists could expand into an
    // enormous number of chunks.
    if (!chunks.empty() && chunks.back().size < kMinChunkBytes) {
      throw Error(Code::kCorrupt, "a chunk list holds a chunk that is too short");
    }
    chunks.push_back(piece);
    return;
  }
  if (level == kMaxListLevels) {
    throw Error(Code::kCorrupt, "chunk lists are nested too deeply");
  }
  std::uint64_t size = 0;
  for (const Piece& part : parse_list(read(piece.id))) {
    flatten_into(chunks, part, level + 1, read);
    size += part.size;
  }
  if (size != piece.size) {
    throw Error(Code::kCorrupt, "a chunk list does not add up to its size");
  }
}

}  // namespace

ChunkList cut_chunks(std::string_view part, bool is_last) {
  ChunkList chunks;
  while (part.size() >= (is_last ? 1 : kMaxChunkBytes)) {
    chunks.push_back({.size = first_chunk_length(part)});
    part.remove_prefix(chunks.back().size);
  }
  return chunks;
}

void hash_chunks(std::string_view part, ChunkList& chunks) {
  for (Piece& chunk : chunks) {
    chunk.id = Id::of(ObjectKind::kChunk, part.substr(0, chunk.size));
    part.remove_prefix(chunk.size);
  }
}

std::vector<std::vector<ListObject>> build_lists(ChunkList chunks) {
  std::vector<std::vector<ListObject>> levels;
  do {
    levels.push_back(build_level(chunks));
    chunks.clear();
    for (const ListObject& list : levels.back()) {
      chunks.push_back(list.piece);
    }
  } while (chunks.size() > 1);
  return levels;
}

ChunkList parse_list(std::string_view bytes) {
  ChunkList pieces;
  ByteReader in(bytes);
  do {
    const Piece piece{Id::from_bytes(in.take(Id::kSize)), in.varint()};
    const bool is_chunk = piece.id.kind() == ObjectKind::kChunk;
    if ((!is_chunk && piece.id.kind() != ObjectKind::kList) || piece.size == 0 ||
        piece.size > (is_chunk ? kMaxChunkBytes : kMaxFileBytes) ||
        pieces.size() == kMaxListPieces) {
      throw Error(Code::kCorrupt, "a chunk list is malformed");
    }
    pieces.push_back(piece);
  } while (!in.at_end());
  return pieces;
}

ChunkList flatten(const Piece& file, const std::function<std::string(const Id&)>& read) {
  ChunkList chunks;
  flatten_into(chunks, file, 0, read);
  return chunks;
}

}  // namespace flr
