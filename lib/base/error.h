// The one error type of FLR: what failed, why, and what to do next. It survives the RPC.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

#include "lib/base/named_enum.h"
#include "lib/base/reason.h"

namespace flr {

// The kinds of failure. docs/protocol.md lists their names.
// clang-format off
FLR_NAMED_ENUM(Code,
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
  kPurged
)
// clang-format on

// The nearest HTTP status. NymphRPC's exceptions use the same numbers.
int http_status(Code code);

// All of its texts are safe to print: users' text in them goes through quote() or printable().
class Error : public std::runtime_error {
 public:
  // `hint` must make sense in every front end, so it names no command and no button.
  Error(Code code, const std::string& message, std::string cause = {}, std::string hint = {});
  // For an error whose hint each front end words for itself.
  Error(Code code, const std::string& message, std::string cause, Details details);

  [[nodiscard]] Code code() const { return code_; }
  [[nodiscard]] const std::string& cause() const { return cause_; }
  // If there is a reason, this is empty or holds another front end's wording.
  [[nodiscard]] const std::string& hint() const { return hint_; }
  [[nodiscard]] const Details& details() const { return details_; }

  // The message and its cause, on one line.
  [[nodiscard]] std::string summary() const;
  // The same error as the cause of a larger failure.
  [[nodiscard]] Error within(const std::string& message) const;
  [[nodiscard]] Error with_hint(std::string hint) const;

 private:
  Code code_;
  std::string cause_;
  std::string hint_;
  Details details_;
};

// A failure that the operating system reported. `message` says what could not be done.
Error system_failure(std::error_code failure, const std::string& message);

// Any exception as an Error.
Error as_error(const std::exception& exception);

}  // namespace flr
