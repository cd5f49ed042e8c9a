// zstd, for whole objects and for deltas. Threads: any.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flr {

// One zstd frame, or nothing where that would gain nothing.
std::optional<std::string> compress(std::string_view bytes);

// A zstd frame that needs `base` to be read.
std::string make_delta(std::string_view bytes, std::string_view base);

// Throws kCorrupt unless the frame yields exactly `size` bytes, which the caller must bound.
// The wrong base can give wrong bytes with no error, so always check the result against its id.
std::string decompress(std::string_view frame, std::size_t size, std::string_view base = {});

}  // namespace flr
