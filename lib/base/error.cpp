#include "lib/base/error.h"

#include <fmt/core.h>

#include <filesystem>

#include "lib/base/text.h"
#include "lib/os/error_codes.h"

namespace flr {

int http_status(Code code) {
  switch (code) {
    case Code::kUsage:
    case Code::kInvalid:
      return 400;
    case Code::kUnauthenticated:
      return 401;
    case Code::kForbidden:
      return 403;
    case Code::kNotFound:
      return 404;
    case Code::kExists:
    case Code::kOutOfDate:
    case Code::kConflict:
    case Code::kLocked:
      return 409;
    case Code::kPurged:
      return 410;
    case Code::kTooLarge:
      return 413;
    case Code::kRateLimited:
      return 429;
    case Code::kNoSpace:
      return 507;
    case Code::kBusy:
    case Code::kIndexing:
    case Code::kUnavailable:
      return 503;
    default:
      return 500;
  }
}

Error::Error(Code code, const std::string& message, std::string cause, std::string hint)
    : std::runtime_error(message), code_(code), cause_(std::move(cause)), hint_(std::move(hint)) {}

Error::Error(Code code, const std::string& message, std::string cause, Details details)
    : std::runtime_error(message),
      code_(code),
      cause_(std::move(cause)),
      details_(std::move(details)) {}

std::string Error::summary() const {
  return cause_.empty() ? what() : fmt::format("{}: {}", what(), cause_);
}

Error Error::within(const std::string& message) const {
  return Error(code_, message, summary(), details_).with_hint(hint_);
}

Error Error::with_hint(std::string hint) const {
  Error worded = *this;
  worded.hint_ = std::move(hint);
  return worded;
}

Error system_failure(std::error_code failure, const std::string& message) {
  using std::errc;
  const std::string cause = failure.message();
  if (means_full_disk(failure)) {
    return {Code::kNoSpace, message, cause, "free some disk space, then try again"};
  }
  if (failure == errc::permission_denied || failure == errc::operation_not_permitted ||
      failure == errc::read_only_file_system) {
    return {Code::kForbidden, message, cause, "check its owner and permissions, then try again"};
  }
  if (failure == errc::no_such_file_or_directory) {
    return {Code::kNotFound, message, cause, "check the name, then try again"};
  }
  return {Code::kFailed, message, cause, "remove that cause, then try again"};
}

Error as_error(const std::exception& exception) {
  if (const auto* error = dynamic_cast<const Error*>(&exception)) {
    return *error;
  }
  if (const auto* error = dynamic_cast<const std::filesystem::filesystem_error*>(&exception)) {
    return system_failure(error->code(), "cannot use " + quote(error->path1().string()));
  }
  return {Code::kFailed, "something unexpected went wrong", printable(exception.what()),
          "try again, and report it as a bug if it repeats"};
}

}  // namespace flr
