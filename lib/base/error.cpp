#include "lib/base/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "lib/base/text.h"

namespace flr {
namespace {

constexpr std::array<std::string_view, 19> kCodeNames = {
    "failed",          "usage",        "invalid",     "not-found", "exists",
    "unauthenticated", "forbidden",    "out-of-date", "conflict",  "locked",
    "too-large",       "corrupt",      "no-space",    "busy",      "unavailable",
    "newer-format",    "rate-limited", "indexing",    "purged"};

Error from_errno(int number, const std::string& message) {
  const std::string cause = std::strerror(number);
  switch (number) {
    case ENOSPC:
    case EDQUOT:
      return {Code::kNoSpace, message, cause, "free some disk space, then try again"};
    case EACCES:
    case EPERM:
    case EROFS:
      return {Code::kForbidden, message, cause, "check its owner and permissions, then try again"};
    case ENOENT:
      return {Code::kNotFound, message, cause, "check the name, then try again"};
    default:
      return {Code::kFailed, message, cause, "remove that cause, then try again"};
  }
}

}  // namespace

std::string_view code_name(Code code) {
  return kCodeNames.at(static_cast<std::size_t>(code));
}

Code code_from_name(std::string_view name) {
  const auto* found = std::ranges::find(kCodeNames, name);
  return found == kCodeNames.end() ? Code::kFailed : static_cast<Code>(found - kCodeNames.begin());
}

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

std::string Error::summary() const {
  return cause_.empty() ? what() : fmt::format("{}: {}", what(), cause_);
}

Error Error::within(const std::string& message) const {
  return {code_, message, summary(), hint_};
}

std::string Error::report() const {
  // A server's words pass through here too, so they are escaped once more.
  std::string lines = fmt::format("error: {}\n", printable_lines(what()));
  if (!cause_.empty()) {
    lines += fmt::format("cause: {}\n", printable_lines(cause_));
  }
  if (!hint_.empty()) {
    lines += fmt::format("hint: {}\n", printable_lines(hint_));
  }
  return lines;
}

Error os_error(std::string_view action, std::string_view path) {
  const int number = errno;
  return from_errno(number, fmt::format("cannot {} {}", action, quote(path)));
}

Error as_error(const std::exception& exception) {
  if (const auto* error = dynamic_cast<const Error*>(&exception)) {
    return *error;
  }
  if (const auto* error = dynamic_cast<const std::filesystem::filesystem_error*>(&exception)) {
    return from_errno(error->code().value(), "cannot use " + quote(error->path1().string()));
  }
  return {Code::kFailed, "something unexpected went wrong", printable(exception.what()),
          "try again, and report it as a bug if it repeats"};
}

}  // namespace flr
