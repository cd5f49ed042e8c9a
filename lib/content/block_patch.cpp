#include "lib/content/block_patch.h"

#include <bitset>
#include <cstdint>
#include <unordered_map>

#include "lib/base/bytes.h"
#include "lib/base/error.h"

namespace flr {
namespace {

constexpr std::size_t kChecksumBytes = 8;
constexpr std::uint64_t kChecksumFactor = 0x9e3779b97f4a7c15;

// By how much the first byte of a block has been multiplied.
constexpr std::uint64_t kFactorOfOldestByte = [] {
  std::uint64_t factor = 1;
  for (std::size_t i = 0; i < kPatchBlockBytes; ++i) {
    factor *= kChecksumFactor;
  }
  return factor;
}();

std::uint64_t with_byte(std::uint64_t checksum, char byte) {
  return (checksum + static_cast<unsigned char>(byte)) * kChecksumFactor;
}

std::uint64_t checksum_of_block(std::string_view bytes, std::size_t start) {
  std::uint64_t checksum = 0;
  for (const char byte : bytes.substr(start, kPatchBlockBytes)) {
    checksum = with_byte(checksum, byte);
  }
  return checksum;
}

// The base's blocks by their checksums.
class BlockTable {
 public:
  explicit BlockTable(std::string_view checksums) {
    for (std::size_t block = 0; block < checksums.size() / kChecksumBytes; ++block) {
      std::uint64_t checksum = 0;
      for (const char byte : checksums.substr(block * kChecksumBytes, kChecksumBytes)) {
        checksum = checksum << 8 | static_cast<unsigned char>(byte);
      }
      blocks_.try_emplace(checksum, block);
      may_have_.set(checksum >> kFilterShift);
    }
  }

  [[nodiscard]] const std::size_t* find(std::uint64_t checksum) const {
    const auto found = may_have_[checksum >> kFilterShift] ? blocks_.find(checksum) : blocks_.end();
    return found != blocks_.end() ? &found->second : nullptr;
  }

 private:
  // It is asked at every byte, and this filter answers nearly all of that.
  static constexpr unsigned kFilterShift = 48;
  std::bitset<std::size_t{1} << (64 - kFilterShift)> may_have_;
  std::unordered_map<std::uint64_t, std::size_t> blocks_;
};

// Some new bytes, and then some consecutive blocks of the base.
struct PatchStep {
  std::string_view new_bytes;
  std::size_t first_block = 0;
  std::size_t block_count = 0;

  void append_to(std::string& patch) const {
    put_sized(patch, new_bytes);
    put_varint(patch, first_block);
    put_varint(patch, block_count);
  }
};

}  // namespace

std::string block_checksums(std::string_view base) {
  std::string checksums;
  for (std::size_t start = 0; start + kPatchBlockBytes <= base.size(); start += kPatchBlockBytes) {
    const std::uint64_t checksum = checksum_of_block(base, start);
    for (int shift = 56; shift >= 0; shift -= 8) {
      checksums += static_cast<char>(checksum >> shift);
    }
  }
  return checksums;
}

std::string make_block_patch(std::string_view bytes, std::string_view checksums_of_base) {
  const BlockTable table(checksums_of_base);
  std::string patch;
  PatchStep step;
  std::size_t covered = 0;
  std::uint64_t checksum = checksum_of_block(bytes, 0);
  for (std::size_t at = 0; at + kPatchBlockBytes <= bytes.size();) {
    const std::size_t* block = table.find(checksum);
    if (block == nullptr) {
      // Move on by one byte.
      checksum -= static_cast<unsigned char>(bytes[at]) * kFactorOfOldestByte;
      const std::size_t next = kPatchBlockBytes + at++;
      checksum = with_byte(checksum, next < bytes.size() ? bytes[next] : '\0');
      continue;
    }
    if (at > covered || *block != step.first_block + step.block_count) {
      step.append_to(patch);
      step = {bytes.substr(covered, at - covered), *block};
    }
    ++step.block_count;
    covered = at += kPatchBlockBytes;
    checksum = checksum_of_block(bytes, at);
  }
  step.append_to(patch);
  PatchStep{bytes.substr(covered)}.append_to(patch);
  return patch;
}

std::string apply_block_patch(std::string_view patch, std::string_view base, std::size_t size) {
  const std::size_t blocks = base.size() / kPatchBlockBytes;
  std::string bytes;
  for (ByteReader in(patch); !in.at_end() && bytes.size() <= size;) {
    bytes += in.sized();
    const std::uint64_t first = in.varint();
    const std::uint64_t count = in.varint();
    if (first > blocks || count > blocks - first) {
      throw Error(Code::kCorrupt, "a patch names a block that its base does not have");
    }
    bytes += base.substr(first * kPatchBlockBytes, count * kPatchBlockBytes);
  }
  if (bytes.size() != size) {
    throw Error(Code::kCorrupt, "a patch does not add up to its size");
  }
  return bytes;
}

}  // namespace flr
