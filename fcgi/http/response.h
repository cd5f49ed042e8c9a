// What a page answers.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "lib/base/error.h"

namespace flr::web {

using Writer = std::function<void(std::string_view)>;

struct Response {
  int status = 200;
  std::string type = "text/html; charset=utf-8";
  std::string body;
  // These replace the defaults, which forbid caching and scripts. A value holds no line end.
  std::map<std::string, std::string> headers;

  // Instead of `body`: writes exactly `length` bytes, in pieces.
  std::function<void(const Writer&)> stream;
  std::uint64_t length = 0;
};

// Sends the browser on with a GET. `target` is already escaped.
Response redirect(const std::string& target);

int http_status(Code code);

// The status and headers in CGI's form, with the blank line after them.
std::string response_head(const Response& response);

}  // namespace flr::web
