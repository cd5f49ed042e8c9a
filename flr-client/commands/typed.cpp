#include "flr-client/commands/typed.h"

#include "lib/base/text.h"

namespace flr::client {

remote::Url named_or_own_url(const std::string& typed) {
  return typed.empty() ? WorkingCopy(WorkingCopy::Use::kRead).url() : remote::Url::parse(typed);
}

std::uint64_t named_or_own_revision(WorkingCopy& copy, const std::optional<std::string>& rev) {
  return rev ? copy.server().call(api::Resolve{*rev}).revision.number : copy.position().shown();
}

std::string path_from_root(const std::string& typed) {
  const auto path = relative_to(std::filesystem::path("root/" + typed).lexically_normal(), "root");
  if (!path || typed.empty()) {
    throw Error(Code::kInvalid, quote(typed) + " is not a path in the collection", "",
                "name it from the collection's root, as in boards/rev-b");
  }
  if (!path->empty()) {
    check_path(*path);
  }
  return *path;
}

std::pair<std::string, std::uint64_t> place_of(const WorkingCopy& copy, std::string_view typed) {
  typed.remove_suffix(typed.ends_with(':') ? 1 : 0);
  const std::size_t colon = typed.rfind(':');
  const auto line =
      colon == std::string_view::npos ? std::nullopt : parse_number(typed.substr(colon + 1));
  if (!line) {
    throw Error(Code::kUsage, quote(typed) + " names no line", "",
                "write PATH:LINE, as in src/motor.c:40");
  }
  return {copy.path_of(std::string(typed.substr(0, colon))), *line};
}

}  // namespace flr::client
