// Building blocks of FLR's binary formats. Bytes live in std::string throughout.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flr {

std::string to_hex(std::string_view bytes);
// Either letter case. Nothing if the text is not whole pairs of hex digits.
std::optional<std::string> from_hex(std::string_view text);

// A varint is LEB128: seven bits a byte, lowest first, in the fewest bytes.
void put_varint(std::string& out, std::uint64_t number);
// A varint length, then the bytes.
void put_sized(std::string& out, std::string_view bytes);

// Reads what the functions above wrote. Throws kCorrupt on anything else.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::uint64_t count);
  std::uint8_t byte() { return take(1)[0]; }
  std::uint64_t varint();
  std::string_view sized() { return take(varint()); }
  [[nodiscard]] bool at_end() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

}  // namespace flr
