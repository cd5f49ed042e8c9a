// An id names an object by its content: one byte for the kind of object, then the SHA-256 of its
// bytes. Because the kind is part of the id, a file that happens to look like a folder listing
// cannot be mistaken for one.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct SHA256state_st;

namespace flr {

// The numbers are part of the storage format.
enum class ObjectKind : std::uint8_t { kNone = 0, kChunk = 1, kList = 2, kTree = 3, kRevision = 4 };

class Id {
 public:
  static constexpr std::size_t kSize = 33;

  // The empty id, which names no object and converts to false.
  Id() = default;
  // Hashes `content`.
  static Id of(ObjectKind kind, std::string_view content);
  // The inverse of bytes(). Throws kCorrupt if the bytes are not a valid id.
  static Id from_bytes(std::string_view bytes);

  [[nodiscard]] ObjectKind kind() const { return static_cast<ObjectKind>(bytes_[0]); }
  [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), kSize}; }
  [[nodiscard]] std::string_view digest() const { return bytes().substr(1); }
  // Returns the digest in hex, without the kind. This is the form that users see.
  [[nodiscard]] std::string hex() const;

  explicit operator bool() const { return kind() != ObjectKind::kNone; }
  // Returns nullopt for the empty id, as a column that may be NULL needs it.
  [[nodiscard]] std::optional<Id> if_set() const {
    return *this ? std::optional(*this) : std::nullopt;
  }
  auto operator<=>(const Id&) const = default;

 private:
  std::array<char, kSize> bytes_{};
};

// Returns the 32 bytes of the SHA-256 digest.
std::string sha256(std::string_view bytes);

// Like sha256(), for bytes that arrive in pieces.
class Sha256 {
 public:
  Sha256();
  void add(std::string_view bytes);
  std::string finish();

 private:
  std::shared_ptr<SHA256state_st> state_;
};

}  // namespace flr

template <>
struct std::hash<flr::Id> {
  std::size_t operator()(const flr::Id& id) const noexcept {
    std::size_t hash = 0;
    std::memcpy(&hash, id.digest().data(), sizeof hash);
    return hash;
  }
};
