#include "fcgi/path_prefix.h"

#include "lib/base/text.h"

namespace flr::web {
namespace {

// Users' text never matches, since its quotes are escaped.
std::string with_prefixed_attributes(const std::string& prefix, std::string_view html) {
  constexpr std::string_view kStart = "=\"/";
  std::string prefixed;
  for (std::size_t at = 0; (at = html.find(kStart)) != std::string_view::npos;) {
    const std::string_view before = html.substr(0, at);
    const std::string_view name = before.substr(before.find_last_of(" \n") + 1);
    const bool is_address =
        is_one_of(name, {"href", "src", "action", "formaction", "data-upload", "data-next",
                         "data-discuss", "data-source", "data-poll", "data-chunks"});
    prefixed.append(before).append("=\"");
    html.remove_prefix(at + kStart.size() - 1);
    prefixed += is_address && !html.starts_with("//") ? prefix : "";
  }
  return prefixed.append(html);
}

}  // namespace

void remove_prefix(const std::string& prefix, Request& request) {
  const std::string rest =
      request.target.starts_with(prefix) ? request.target.substr(prefix.size()) : request.target;
  if (rest.empty() || rest.starts_with('?')) {
    request.target = '/' + rest;
  } else if (rest.starts_with('/')) {
    request.target = rest;
  }
}

void add_prefix(const std::string& prefix, Response& response) {
  if (prefix.empty()) {
    return;
  }
  for (auto& [name, value] : response.headers) {
    if (name == "Location" || name == "Link") {
      value.insert(value.find('/'), prefix);
    } else if (name == "Set-Cookie") {
      value.replace(value.rfind('/'), 1, prefix);  // The last slash is that of "Path=/".
    }
  }
  if (response.type == Response().type && !response.stream) {
    response.body = with_prefixed_attributes(prefix, response.body);
  }
}

}  // namespace flr::web
