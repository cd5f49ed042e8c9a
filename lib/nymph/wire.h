// The smallest pieces of the wire format: tags and little-endian numbers. Internal to lib/nymph.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "lib/nymph/errors.h"

namespace nymph::wire {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie");

inline constexpr std::string_view kMagic = "NGRD";
inline constexpr std::size_t kPrefixBytes = 8;  // The magic and the length.
inline constexpr std::size_t kMinLength = 18;   // The least that a frame's length field may say.

enum Tag : std::uint8_t {
  kNull = 0x00,
  kEnd = 0x01,
  kFalse = 0x02,
  kTrue = 0x03,
  kU8 = 0x04,
  kI8 = 0x05,
  kU16 = 0x06,
  kI16 = 0x07,
  kU32 = 0x08,
  kI32 = 0x09,
  kU64 = 0x0a,
  kI64 = 0x0b,
  kF32 = 0x0c,
  kF64 = 0x0d,
  kArray = 0x0e,
  kEmptyString = 0x0f,
  kString = 0x10,
  kStruct = 0x11,
  kVoid = 0x12,
};

template <typename Number>
void put(std::string& out, Number number) {
  out.append(reinterpret_cast<const char*>(&number), sizeof number);
}

// Reads from the front of some bytes. Throws ProtocolError instead of reading past their end.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) {
      throw ProtocolError("the frame ends in the middle of a value");
    }
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <typename Number>
  Number get() {
    Number number;
    std::memcpy(&number, take(sizeof number).data(), sizeof number);
    return number;
  }

  // Consumes the end byte if it comes next.
  bool take_end() {
    if (rest_.empty() || rest_.front() != kEnd) {
      return false;
    }
    rest_.remove_prefix(1);
    return true;
  }

  [[nodiscard]] std::size_t left() const { return rest_.size(); }

 private:
  std::string_view rest_;
};

}  // namespace nymph::wire
