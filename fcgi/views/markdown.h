// Markdown as HTML, through cmark-gfm, which drops raw HTML and links that would run a script.
#pragma once

#include <functional>
#include <string>

namespace flr::web {

// The library is slow on some input, so this is all that it is given.
inline constexpr std::size_t kMaxMarkdownBytes = 128 << 10;

// `relocate` turns a relative address into one of this site. An image from elsewhere becomes a
// link.
std::string markdown_html(
    std::string_view text,
    const std::function<std::string(const std::string&, bool is_image)>& relocate);

}  // namespace flr::web
