// One HTTP response, as a handler returns it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "lib/base/error.h"

namespace flr::web {

// Sends the next piece of a body. Throws if the browser has disconnected.
using Writer = std::function<void(std::string_view)>;

struct Response {
  int status = 200;
  std::string type = "text/html; charset=utf-8";
  std::string body;
  // These override the default headers, which forbid caching and loading from other hosts.
  // A value must not contain a line break.
  std::map<std::string, std::string> headers;

  // For a large body, set this instead of `body`. It runs after the headers have been sent, and
  // must write exactly `length` bytes if that is set.
  std::function<void(const Writer&)> stream;
  std::optional<std::uint64_t> length;
};

// Returns `wanted` if it is an address on this site, and "/" otherwise. So a crafted link cannot
// redirect people to another site.
std::string local_target(const std::string& wanted);
// Redirects the browser to local_target(target), with a GET.
Response redirect(const std::string& target);

// The error for an address that matches no route.
Error no_such_page();

// The status and headers in CGI's form, with the blank line after them.
std::string response_head(const Response& response);

}  // namespace flr::web
