#include "lib/api/call.h"

#include "lib/base/bytes.h"
#include "lib/base/text.h"
#include "lib/os/machine.h"

namespace flr::api {
namespace {

struct Failure {
  std::string code;
  std::string message;
  std::string cause;
  std::string hint;
  std::string reason;
  std::vector<std::string> paths;
  std::vector<std::string> names;
  FLR_FIELDS(code, message, cause, hint, reason, paths, names)
};

struct Outcome {
  std::optional<Failure> error;
  FLR_FIELDS(error)
};

}  // namespace

std::string new_key() {
  return to_hex(random_bytes(12));
}

void check_key(const std::string& key) {
  if (key.size() < 16 || key.size() > 64) {
    throw Error(Code::kInvalid, "a call's key has 16 to 64 random bytes");
  }
}

Value error_result(const Error& error) {
  const auto& [reason, paths, names] = error.details();
  Outcome outcome{Failure{name_of(error.code()), error.what(), error.cause(), error.hint(),
                          name_of(reason), paths, names}};
  return encode(outcome);
}

void throw_if_error(Value& result) {
  Outcome outcome;
  decode(result, outcome);
  if (const auto& error = outcome.error) {
    // A newer server may send a code or a reason that we don't know. We then show its hint as it
    // is.
    const Code code = from_name<Code>(error->code).value_or(Code::kFailed);
    const Details details{from_name<Reason>(error->reason).value_or(Reason::kNone), error->paths,
                          error->names};
    throw Error(code, error->message, error->cause, details).with_hint(error->hint);
  }
}

}  // namespace flr::api
