// What a page answers.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "lib/base/error.h"

namespace flr::web {

using Writer = std::function<void(std::string_view)>;

struct Response {
  int status = 200;
  std::string type = "text/html; charset=utf-8";
  std::string body;
  // These replace the defaults, which forbid caching, and all from other hosts. A value holds no
  // line end.
  std::map<std::string, std::string> headers;

  // Instead of `body`: writes it in pieces, and exactly `length` bytes if that is known.
  std::function<void(const Writer&)> stream;
  std::optional<std::uint64_t> length;
};

// `wanted` if it is a page of this site, so that no link can send people elsewhere. Or else "/".
std::string local_target(const std::string& wanted);
// Sends the browser on to that with a GET.
Response redirect(const std::string& target);

// The error for an address that matches no route.
Error no_such_page();

// The status and headers in CGI's form, with the blank line after them.
std::string response_head(const Response& response);

}  // namespace flr::web
