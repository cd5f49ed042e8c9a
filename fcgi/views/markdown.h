// Markdown as HTML, in GitHub's dialect.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace flr::web {

// A larger file is shown as plain text.
inline constexpr std::size_t kMaxMarkdownBytes = 1 << 20;

bool is_markdown_name(std::string_view path);

// Where a text is, for the links in it to other files.
struct MarkdownPlace {
  std::string collection;
  std::string folder;
  std::string rev;  // Empty for the default branch.
};

// The result is safe to include in a page; see safe_html.h. The libraries take minutes or gigabytes
// for some short texts, so pages call this through markdown_process.h.
std::string markdown_html(std::string_view text, const MarkdownPlace& place);

}  // namespace flr::web
