// Turns HTML that a user wrote into HTML that a page can include.
//
// It is parsed as a browser would, and written anew with only the elements and attributes that
// format text. So the result runs no script, loads nothing from another host, and closes every
// element that it opens. Each heading gets the id that GitHub would give it.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace flr::web {

// Is given each relative address in the text, and returns the address to use on this site.
using Relocate = std::function<std::string(const std::string& address, bool is_image)>;

// An image on another host becomes a link. Time and stack grow with the depth of nesting, so call
// this only where both are limited; see markdown_process.h.
std::string safe_html(std::string_view html, const Relocate& relocate);

}  // namespace flr::web
