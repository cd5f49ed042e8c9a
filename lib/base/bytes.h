// Building blocks of FLR's binary formats. All of FLR keeps bytes in std::string.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flr {

// Returns two lower-case hex digits for each byte.
std::string to_hex(std::string_view bytes);
// Accepts either letter case. Returns nullopt unless the text is whole pairs of hex digits.
std::optional<std::string> from_hex(std::string_view text);

// Appends a varint (LEB128): seven bits in each byte, lowest first, in as few bytes as possible.
void put_varint(std::string& out, std::uint64_t number);
// Appends the length as a varint, and then the bytes.
void put_sized(std::string& out, std::string_view bytes);

// Reads what the functions above wrote. Throws kCorrupt if the bytes are malformed or cut short.
// The results are views of `bytes`, which must outlive them.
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
