// The content of one frame, and its encoding as bytes. docs/protocol.md has the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "lib/nymph/value.h"

namespace nymph {

// Bounds on what the other end of a connection may send.
struct Limits {
  std::size_t frame_bytes = 32 << 20;
  std::size_t depth = 32;  // How deeply arrays and structs may nest.
  // The most values in one frame. A value of one byte takes 40 bytes in memory, so the size of the
  // frame is not enough of a bound.
  std::size_t values = 500'000;
  // The most unanswered calls that a server takes from one connection. Further calls wait.
  std::size_t calls = 128;
};

inline constexpr std::uint32_t kReplyFlag = 1;
inline constexpr std::uint32_t kExceptionFlag = 2;
inline constexpr std::uint32_t kCallbackFlag = 4;

enum class Kind { kCall, kReply, kException, kCallback };

struct Message {
  std::uint32_t method_id = 0;
  std::uint32_t flags = 0;
  std::uint64_t message_id = 0;
  std::uint64_t reply_to = 0;  // In replies and exceptions: the id of the call.
  Array arguments;             // In calls and callbacks.
  Value result;                // In replies.
  std::uint32_t code = 0;      // In exceptions.
  std::string text;            // An exception's text, or a callback's name.

  // If several flags are set, the lowest decides.
  [[nodiscard]] Kind kind() const;
};

// Returns an upper bound on the bytes that `value` takes in a frame.
std::size_t size_bound(const Value& value);

// Returns the frame in canonical form: the narrowest length fields, sorted keys and no padding.
std::string encode(const Message& message);

// Decodes one whole frame. Throws ProtocolError if it is malformed or exceeds the limits.
Message decode(std::string_view frame, const Limits& limits = {});

// Reads only the method id, flags and message id, from a frame's first kHeaderBytes.
inline constexpr std::size_t kHeaderBytes = 25;
Message decode_header(std::string_view frame);

}  // namespace nymph
