#include "fcgi/views/paging.h"

#include <algorithm>

#include "lib/base/text.h"

namespace flr::web {
namespace {

// "back" is a list of earlier places, the latest first. Each is escaped, and followed by a comma.
// The first page has the empty place.
constexpr char kPlaceEnd = ',';
// Older places are forgotten, so that addresses stay short.
constexpr std::size_t kMaxBackBytes = 1000;

// The field that holds this page's place. Empty on a first page.
std::string_view used_place_field(const Visit& visit) {
  for (const auto& [name, value] : visit.request.query) {
    if (is_place_field(name) && !value.empty() && value != "0") {
      return name;
    }
  }
  return "";
}

}  // namespace

bool is_place_field(std::string_view name) {
  return is_one_of(name, {"offset", "after", "before"});
}

void link_next_page(Visit& visit, std::string_view place_field, const std::string& place) {
  std::string back;
  if (!visit.request.is_for_api()) {
    back = url_escape(visit.field(place_field)) + kPlaceEnd + visit.field("back");
    back.resize(back.rfind(kPlaceEnd, kMaxBackBytes) + 1);
  }
  visit.next_page = visit.link_with({{place_field, place}, {"back", back}});
}

void link_next_offset(Visit& visit, std::size_t shown, std::uint64_t total) {
  if (const std::uint64_t next = visit.number("offset") + shown; shown > 0 && next < total) {
    link_next_page(visit, "offset", std::to_string(next));
  }
}

nymph::Value previous_page(const Visit& visit) {
  const std::string_view place_field = used_place_field(visit);
  if (place_field.empty()) {
    return {};
  }
  const std::string back = visit.field("back");
  const std::size_t end = back.find(kPlaceEnd);
  if (end == std::string::npos) {
    return Data{{"link", visit.link_with({{place_field, ""}})}, {"label", "First page"}};
  }
  const std::string place = url_unescape(back.substr(0, end), false);
  return Data{{"link", visit.link_with({{place_field, place}, {"back", back.substr(end + 1)}})},
              {"label", "Previous page"}};
}

}  // namespace flr::web
