#include "lib/content/chunker.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace flr {
namespace {

// The first 256 outputs of SplitMix64 from state 0.
constexpr std::array<std::uint64_t, 256> make_gear() {
  std::array<std::uint64_t, 256> gear{};
  std::uint64_t state = 0;
  for (std::uint64_t& value : gear) {
    state += 0x9e3779b97f4a7c15;
    value = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    value ^= value >> 31;
  }
  return gear;
}

constexpr std::array<std::uint64_t, 256> kGear = make_gear();

// A chunk ends where the top bits of the hash are zero. That takes 18 bits before the average size
// is reached and only 14 after it, which keeps most sizes near the average.
constexpr std::uint64_t kEarlyBound = std::uint64_t{1} << (64 - 18);
constexpr std::uint64_t kLateBound = std::uint64_t{1} << (64 - 14);

std::uint64_t rolled(std::uint64_t hash, unsigned char byte) {
  // With the table's value in a register, doubling and adding are one instruction. Clang would use
  // two, which halves the speed of chunking. The empty statement only asks for the register.
  std::uint64_t gear = kGear[byte];
  asm("" : "+r"(gear));
  return hash * 2 + gear;
}

// Rolls `hash` over [at, end). Returns the position just after a cut, or null.
const unsigned char* find_cut(const unsigned char* at, const unsigned char* end,
                              std::uint64_t bound, std::uint64_t& hash) {
  std::uint64_t rolling = hash;
  // The end is checked once for every eight bytes, and then for each of those that are left.
  for (; end - at >= 8; at += 8) {
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
      rolling = rolled(rolling, at[i]);
      if (rolling < bound) [[unlikely]] {
        return at + i + 1;
      }
    }
  }
  for (; at < end; ++at) {
    rolling = rolled(rolling, *at);
    if (rolling < bound) {
      return at + 1;
    }
  }
  hash = rolling;
  return nullptr;
}

}  // namespace

std::size_t first_chunk_length(std::string_view bytes) {
  if (bytes.size() <= kMinChunkBytes) {
    return bytes.size();
  }
  const auto* start = reinterpret_cast<const unsigned char*>(bytes.data());
  const auto* average = start + std::min(bytes.size(), kAverageChunkBytes);
  const auto* end = start + std::min(bytes.size(), kMaxChunkBytes);

  std::uint64_t hash = 0;
  const auto* cut = find_cut(start + kMinChunkBytes, average, kEarlyBound, hash);
  if (cut == nullptr) {
    cut = find_cut(average, end, kLateBound, hash);
  }
  return (cut != nullptr ? cut : end) - start;
}

}  // namespace flr
