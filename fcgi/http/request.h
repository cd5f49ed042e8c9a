// One HTTP request, as the pages see it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>
#include "lib/api/url.h"

namespace flr::web {

using Parameters = std::map<std::string, std::string, std::less<>>;

struct Request {
  std::string method;
  std::string target;                 // The path and query as they were sent.
  std::vector<std::string> segments;  // Of the path, each decoded once.
  Parameters query;
  Parameters form;
  std::string bearer;  // The token of an Authorization header.
  std::string cookie;  // The token of the login cookie.
  std::string if_none_match;
  std::string address;  // The browser's.
  bool is_https = false;
  bool is_cross_site = false;  // A page of another site made the browser send it.
};

inline constexpr std::string_view kCookieName = "flr_login";

// Empty if there is none of that name.
std::string parameter(const Parameters& parameters, std::string_view name);

// Fills in `segments` and `query` from `target`. Throws kInvalid for "." or ".." in the path.
void parse_target(Request& request);

// Reads a query string or a form's body. Throws kInvalid.
Parameters parse_parameters(std::string_view text);

std::string cookie_value(std::string_view header, std::string_view name);

using api::url_escape;
using api::url_escape_path;

}  // namespace flr::web
