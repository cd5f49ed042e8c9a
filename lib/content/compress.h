// Compression with zstd, for whole objects and for deltas. Threads: any.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flr {

// Returns one zstd frame, or nullopt if compressing would save almost nothing.
std::optional<std::string> compress(std::string_view bytes);

// Returns a delta: a zstd frame that can be decompressed only with the same `base`.
std::string make_delta(std::string_view bytes, std::string_view base);

// Throws kCorrupt unless the frame yields exactly `size` bytes. That much memory is allocated, so
// the caller must limit `size`.
// The wrong base can give wrong bytes with no error, so always check the result against its id.
std::string decompress(std::string_view frame, std::size_t size, std::string_view base = {});

}  // namespace flr
