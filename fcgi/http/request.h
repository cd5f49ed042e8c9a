// One HTTP request, as the pages see it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lib/remote/url.h"

namespace flr::web {

using Parameters = std::map<std::string, std::string, std::less<>>;

struct Request {
  std::string method;
  std::string target;                 // The path and query as they were sent.
  std::vector<std::string> segments;  // The names between the path's slashes, decoded.
  Parameters query;
  Parameters form;           // The fields of the body, once read_form() has run.
  std::string bearer;        // The token of an Authorization header.
  std::string cookie;        // The token of the login cookie.
  std::string confirmation;  // The cookie that send_confirmation() set.
  std::string csrf_token;    // The X-CSRF-Token header. Forms send the field "csrf" instead.
  std::string if_none_match;
  std::string if_range;
  std::string range;
  std::string type;          // The body's Content-Type.
  std::uint64_t length = 0;  // The body's Content-Length.
  // Fills the whole buffer with the body's next bytes. Throws if the body ends first.
  std::function<void(std::span<char>)> read_body;
  std::string address;  // The browser's IP address.
  std::string user_agent;
  bool is_https = false;
  std::string origin;       // The site whose page made the browser send it, if the browser says.
  std::string host;         // The Host header.
  bool is_refresh = false;  // A page is asking for itself again, and nobody may be looking.

  [[nodiscard]] bool is_for_api() const { return target.starts_with("/api/"); }
  // Whether the browser says that it holds the content with this ETag.
  [[nodiscard]] bool has_cached(std::string_view tag) const {
    return if_none_match.find(tag) != std::string::npos;
  }
  // Only a page's script can set that header.
  [[nodiscard]] bool is_from_script() const { return !csrf_token.empty(); }
};

inline constexpr std::string_view kCookieName = "flr_login";
inline constexpr std::string_view kConfirmationCookie = "flr_done";

// Returns the value of the parameter `name`, or an empty string if there is none.
std::string parameter(const Parameters& parameters, std::string_view name);

// Fills in `segments` and `query` from `target`. Throws kInvalid for "." or ".." in the path.
void parse_target(Request& request);

inline constexpr std::uint64_t kMaxFormBytes = 64 << 10;

// Fills in `form` from the first `length` bytes of the body, which are a form or JSON. Throws
// kTooLarge or kInvalid.
void read_form(Request& request, std::uint64_t length, std::uint64_t max_bytes = kMaxFormBytes);

// Decodes %XX. In a query or a form, "+" also stands for a space.
std::string url_unescape(std::string_view text, bool plus_is_space);

// Reads a query string or a form's body. Throws kInvalid.
Parameters parse_parameters(std::string_view text);

// Returns the value of the cookie `name` in a Cookie header, or an empty string.
std::string cookie_value(std::string_view header, std::string_view name);

using remote::url_escape;
using remote::url_escape_path;

}  // namespace flr::web
