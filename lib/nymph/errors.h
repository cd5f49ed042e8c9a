// What the NymphRPC library throws.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "lib/os/socket.h"

namespace nymph {

// Bytes that break the wire format or one of its limits.
class ProtocolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The connection could not be made, or is gone.
using net::NetworkError;

// The peer was silent for too long. The call may still have run.
class Timeout : public NetworkError {
 public:
  using NetworkError::NetworkError;
};

// Codes of the exceptions that the library raises itself. Handlers may use any code.
inline constexpr std::uint32_t kBadArguments = 400;
inline constexpr std::uint32_t kNeedsTls = 403;
inline constexpr std::uint32_t kUnknownMethod = 404;
inline constexpr std::uint32_t kTooLarge = 413;
inline constexpr std::uint32_t kHandlerFailed = 500;
inline constexpr std::uint32_t kBusy = 503;

// A call's failure. A handler throws it, it travels as an exception frame, and the client throws it
// again to its caller.
class Exception : public std::runtime_error {
 public:
  Exception(std::uint32_t code, const std::string& text) : std::runtime_error(text), code_(code) {}

  [[nodiscard]] std::uint32_t code() const { return code_; }

 private:
  std::uint32_t code_;
};

}  // namespace nymph
