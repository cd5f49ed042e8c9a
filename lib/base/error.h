// The one error type of FLR: what failed, why, and what to do next. It survives the RPC.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace flr {

// Programs see these by name (docs/protocol.md), so a name is never changed or reused.
enum class Code {
  kFailed,
  kUsage,
  kInvalid,
  kNotFound,
  kExists,
  kUnauthenticated,
  kForbidden,
  kOutOfDate,
  kConflict,
  kLocked,
  kTooLarge,
  kCorrupt,
  kNoSpace,
  kBusy,
  kUnavailable,
  kNewerFormat,
  kRateLimited,
  kIndexing,
  kPurged,
};

std::string_view code_name(Code code);
// A name from a newer release reads as kFailed.
Code code_from_name(std::string_view name);
// The nearest HTTP status. NymphRPC's exceptions use the same numbers.
int http_status(Code code);

class Error : public std::runtime_error {
 public:
  // All three texts are safe to print: users' text in them goes through quote() or printable().
  Error(Code code, const std::string& message, std::string cause = {}, std::string hint = {});

  [[nodiscard]] Code code() const { return code_; }
  [[nodiscard]] const std::string& cause() const { return cause_; }
  [[nodiscard]] const std::string& hint() const { return hint_; }

  // The message and its cause, on one line.
  [[nodiscard]] std::string summary() const;
  // The same error as the cause of a larger failure.
  [[nodiscard]] Error within(const std::string& message) const;
  // The "error:", "cause:" and "hint:" lines.
  [[nodiscard]] std::string report() const;

 private:
  Code code_;
  std::string cause_;
  std::string hint_;
};

// The failure that errno describes, as "cannot ACTION 'PATH'".
Error os_error(std::string_view action, std::string_view path);

// Any exception as an Error.
Error as_error(const std::exception& exception);

}  // namespace flr
