// Markdown as HTML, through cmark-gfm, which drops raw HTML and links that would run a script.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace flr::web {

// The library is slow on some input, so text beyond this length is cut off.
inline constexpr std::size_t kMaxMarkdownBytes = 128 << 10;

// `relocate` is given each relative address in the text, and returns the address to use on this
// site. An image on another host becomes a link, so that the page loads nothing from there.
std::string markdown_html(
    std::string_view text,
    const std::function<std::string(const std::string&, bool is_image)>& relocate);

}  // namespace flr::web
