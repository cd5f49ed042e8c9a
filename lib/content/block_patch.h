// Describes new bytes by the blocks that they share with old ones, for a sender that has only the
// old ones' checksums. This is how rsync works. docs/protocol.md has both formats.
//
// A checksum can match by chance, so always check the patched bytes against their id.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace flr {

inline constexpr std::size_t kPatchBlockBytes = 512;

// Eight bytes for each whole block.
std::string block_checksums(std::string_view base);

std::string make_block_patch(std::string_view bytes, std::string_view checksums_of_base);

// Throws kCorrupt unless the patch is well formed, and yields exactly `size` bytes.
std::string apply_block_patch(std::string_view patch, std::string_view base, std::size_t size);

}  // namespace flr
