#include "lib/base/bytes.h"

#include <charconv>

#include "lib/base/error.h"

namespace flr {
namespace {

constexpr unsigned kMoreBit = 0x80;
constexpr unsigned kDataBits = 7;

}  // namespace

std::string to_hex(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  text.reserve(bytes.size() * 2);
  for (const unsigned char byte : bytes) {
    text += kDigits[byte / 16];
    text += kDigits[byte % 16];
  }
  return text;
}

std::optional<std::string> from_hex(std::string_view text) {
  if (text.size() % 2 != 0) {
    return std::nullopt;
  }
  std::string bytes;
  for (const char* pair = text.begin(); pair != text.end(); pair += 2) {
    unsigned char byte = 0;
    if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) {
      return std::nullopt;
    }
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

void put_varint(std::string& out, std::uint64_t number) {
  for (; number >= kMoreBit; number >>= kDataBits) {
    out += static_cast<char>(number | kMoreBit);
  }
  out += static_cast<char>(number);
}

void put_sized(std::string& out, std::string_view bytes) {
  put_varint(out, bytes.size());
  out += bytes;
}

std::string_view ByteReader::take(std::uint64_t count) {
  if (count > rest_.size()) {
    throw Error(Code::kCorrupt, "a record is cut short");
  }
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

std::uint64_t ByteReader::varint() {
  std::uint64_t number = 0;
  for (unsigned shift = 0; shift < 64; shift += kDataBits) {
    const std::uint8_t next = byte();
    const std::uint64_t bits = next & ~kMoreBit;
    // Refuse a number that is padded or overflows. Otherwise one record could be written in two
    // ways, and so have two ids.
    if ((next == 0 && shift > 0) || (bits << shift) >> shift != bits) {
      break;
    }
    number |= bits << shift;
    if ((next & kMoreBit) == 0) {
      return number;
    }
  }
  throw Error(Code::kCorrupt, "a record holds a malformed number");
}

}  // namespace flr
