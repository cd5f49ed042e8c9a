// One frame's meaning, and its translation to and from bytes. docs/protocol.md has the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "lib/nymph/value.h"

namespace nymph {

struct Limits {
  std::size_t frame_bytes = 32 << 20;
  std::size_t depth = 32;
  // A value of one byte takes 40 in memory, so the frame size alone is no bound.
  std::size_t values = 500'000;
  // That a server takes from one connection before it has answered some. Further ones wait.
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
  std::uint64_t reply_to = 0;  // Replies and exceptions.
  Array arguments;             // Calls and callbacks.
  Value result;                // Replies.
  std::uint32_t code = 0;      // Exceptions.
  std::string text;            // An exception's text, or a callback's name.

  // The lowest flag that is set decides.
  [[nodiscard]] Kind kind() const;
};

// No less than the bytes that `value` takes in a frame.
std::size_t size_bound(const Value& value);

// The canonical frame: narrowest lengths, sorted keys, no slack.
std::string encode(const Message& message);

// Takes one whole frame. Throws ProtocolError if it is malformed or past the limits.
Message decode(std::string_view frame, const Limits& limits = {});

// Reads only the method id, flags and message id, from a frame's first kHeaderBytes.
inline constexpr std::size_t kHeaderBytes = 25;
Message decode_header(std::string_view frame);

}  // namespace nymph
