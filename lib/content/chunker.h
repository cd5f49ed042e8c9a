// Splits large files into chunks with FastCDC. The content decides where a chunk ends, so an edit
// changes only the chunks around it.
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

// Returns the length of the first chunk of `bytes`. They must be at least kMaxChunkBytes long, or
// else reach to the end of the file.
std::size_t first_chunk_length(std::string_view bytes);

}  // namespace flr
