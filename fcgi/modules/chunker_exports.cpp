// What modules/parts/chunking.js calls. The build compiles this and the chunker to WebAssembly.
#include <array>

#include "lib/content/chunker.h"

namespace {

// The script copies a part of a file here.
std::array<char, 4 << 20> window;

}  // namespace

extern "C" {

char* window_start() {
  return window.data();
}

std::size_t window_bytes() {
  return window.size();
}

std::size_t small_file_bytes() {
  return flr::kSmallFileBytes;
}

std::size_t max_chunk_bytes() {
  return flr::kMaxChunkBytes;
}

// The length of the chunk that starts at `first` in the window, which is filled up to `end`.
std::size_t chunk_length(std::size_t first, std::size_t end) {
  return flr::first_chunk_length({window.data() + first, end - first});
}

}  // extern "C"
