#include "lib/api/call.h"

#include <algorithm>
#include <array>

#include "lib/base/bytes.h"
#include "lib/base/text.h"

namespace flr::api {
namespace {

constexpr std::array<std::string_view, 4> kRoleNames = {"none", "read", "write", "admin"};

struct Failure {
  std::string code;
  std::string message;
  std::string cause;
  std::string hint;
  FLR_FIELDS(code, message, cause, hint)
};

struct Outcome {
  std::optional<Failure> error;
  FLR_FIELDS(error)
};

}  // namespace

std::string_view role_name(Role role) {
  return kRoleNames.at(static_cast<std::size_t>(role));
}

std::optional<Role> role_from_name(std::string_view name) {
  const auto* found = std::ranges::find(kRoleNames, ascii_lower(name));
  if (found == kRoleNames.end()) {
    return std::nullopt;
  }
  return static_cast<Role>(found - kRoleNames.begin());
}

std::string new_key() {
  return to_hex(random_bytes(12));
}

void check_key(const std::string& key) {
  if (key.size() < 16 || key.size() > 64) {
    throw Error(Code::kInvalid, "a call's key has 16 to 64 random bytes");
  }
}

Value error_result(const Error& error) {
  Outcome outcome{
      Failure{std::string(code_name(error.code())), error.what(), error.cause(), error.hint()}};
  return encode(outcome);
}

void throw_if_error(Value& result) {
  Outcome outcome;
  decode(result, outcome);
  if (const auto& error = outcome.error) {
    throw Error(code_from_name(error->code), error->message, error->cause, error->hint);
  }
}

}  // namespace flr::api
