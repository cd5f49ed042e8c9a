// Cookies, addresses, forms and routes. The input is a method, a target, a Cookie header and a
// Range header, on a line each, and then the body.
#include "fcgi/dispatch.h"
#include "lib/api/call.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "tests/fuzz/targets.h"

namespace flr::fuzz {
namespace {

// A fake server that accepts every caller, and has no content.
class EmptyServer : public remote::Link {
  api::Value call(std::string_view method, api::Value /*request*/) override {
    if (is_one_of(method, {"flr.whoami", "flr.open", "flr.resolve", "flr.findMissing"})) {
      return nymph::Struct{{"user", "someone"}};
    }
    return api::error_result(Error(Code::kNotFound, "there is nothing here"));
  }
};

}  // namespace

void requests(std::string_view input) {
  const auto next_line = [&input] {
    const std::string_view line = first_line(input);
    input.remove_prefix(std::min(input.size(), line.size() + 1));
    return std::string(line);
  };
  web::Request request{.method = next_line(),
                       .target = next_line(),
                       .cookie = web::cookie_value(next_line(), web::kCookieName),
                       .csrf_token = to_hex(sha256("csrf token")),
                       .range = next_line(),
                       .length = input.size(),
                       .read_body = [&input](std::span<char> into) {
                         input.remove_prefix(input.copy(into.data(), into.size()));
                       }};
  EmptyServer server;
  const web::Site site{server, "flr://127.0.0.1"};
  const web::Response response = web::answer(site, request);
  require(response.status != 500);
  require(!response.type.starts_with("text/html") ||
          response.body.find("<evil") == std::string::npos);
  for (const auto& [name, value] : response.headers) {
    require(value.find_first_of("\r\n") == std::string::npos);
  }
}

}  // namespace flr::fuzz
