// Cuts large files where their content says so (FastCDC), so that an edit moves no other cut.
// Every constant here and in chunker.cpp is part of the storage format.
#pragma once

#include <cstddef>
#include <string_view>

namespace flr {

// A file up to this size is one chunk.
inline constexpr std::size_t kSmallFileBytes = 1 << 20;

inline constexpr std::size_t kMinChunkBytes = 16 << 10;
inline constexpr std::size_t kAverageChunkBytes = 64 << 10;
inline constexpr std::size_t kMaxChunkBytes = 256 << 10;

// The length of the first chunk of `bytes`, which must hold at least kMaxChunkBytes or else all
// the rest of the file.
std::size_t first_chunk_length(std::string_view bytes);

}  // namespace flr
