#include "fcgi/http/request.h"

#include <uriparser/Uri.h>

#include <algorithm>

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/json/json.h"

namespace flr::web {

std::string url_unescape(std::string_view text, bool plus_is_space) {
  std::string bytes(text);
  const char* end =
      uriUnescapeInPlaceExA(bytes.data(), plus_is_space ? URI_TRUE : URI_FALSE, URI_BR_DONT_TOUCH);
  bytes.resize(end - bytes.data());
  return bytes;
}

std::string parameter(const Parameters& parameters, std::string_view name) {
  const auto found = parameters.find(name);
  return found == parameters.end() ? "" : found->second;
}

void parse_target(Request& request) {
  // lighttpd's own PATH_INFO loses bytes that are legal in file names, so parse the raw target.
  const std::string_view target = request.target;
  const std::size_t mark = std::min(target.find('?'), target.size());
  for (const std::string_view raw : split(target.substr(0, mark), '/')) {
    std::string segment = url_unescape(raw, false);
    if (segment == "." || segment == "..") {
      throw Error(Code::kInvalid, "the address holds '.' or '..'", "", "name the path in full");
    }
    if (!segment.empty()) {
      request.segments.push_back(std::move(segment));
    }
  }
  request.query = parse_parameters(target.substr(std::min(mark + 1, target.size())));
}

Parameters parse_parameters(std::string_view text) {
  Parameters parameters;
  for (const std::string_view pair : split(text, '&')) {
    const std::size_t sign = std::min(pair.find('='), pair.size());
    parameters.emplace(url_unescape(pair.substr(0, sign), true),
                       url_unescape(pair.substr(std::min(sign + 1, pair.size())), true));
  }
  return parameters;
}

std::string cookie_value(std::string_view header, std::string_view name) {
  for (const std::string_view part : split(header, ';')) {
    const std::string_view cookie = trim(part);
    if (cookie.starts_with(name) && cookie.substr(name.size()).starts_with('=')) {
      return std::string(cookie.substr(name.size() + 1));
    }
  }
  return "";
}

void read_form(Request& request, std::uint64_t length, std::uint64_t max_bytes) {
  if (length > max_bytes) {
    throw Error(Code::kTooLarge, "the request's body is larger than " + human_bytes(max_bytes), "",
                "send less");
  }
  std::string body(length, '\0');
  request.read_body(body);
  const bool is_json =
      !body.empty() && (request.type.find("json") != std::string::npos || body[0] == '{');
  request.form = is_json ? fields_from_json(body) : parse_parameters(body);
}

}  // namespace flr::web
