#include "lib/web/code_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "lib/base/text.h"
#include "lib/comments/language.h"
#include "lib/content/text_diff.h"
#include "lib/web/highlight.h"
#include "lib/web/long_text.h"

namespace flr::web {
namespace {

// Removes the lines of one page from the start of `text`, and returns them without their endings.
std::vector<std::string_view> take_page(std::string_view& text) {
  std::vector<std::string_view> lines;
  std::size_t bytes = 0;
  while (!text.empty() && lines.size() < kLinesPerPage && bytes < kMaxShownTextBytes) {
    lines.push_back(without_line_end(take_line(text)));
    bytes += std::min(lines.back().size(), kMaxShownLineBytes);
  }
  return lines;
}

}  // namespace

std::uint64_t page_of_line(std::string_view text, std::uint64_t line) {
  std::uint64_t skipped = 0;
  for (text = without_byte_order_mark(text);;) {
    const std::uint64_t end = skipped + take_page(text).size();
    if (line <= end || text.empty()) {
      return skipped;
    }
    skipped = end;
  }
}

std::uint64_t CodeView::add_to(Data& data) const {
  const bool is_coloured = text.size() <= kMaxHighlightedBytes;
  const std::vector<Html> coloured =
      is_coloured ? highlighted_lines(path, text) : std::vector<Html>();

  // Pass over the lines of earlier pages.
  std::string_view rest = without_byte_order_mark(text);
  std::size_t index = 0;
  for (; index < skipped_lines && !rest.empty(); ++index) {
    take_line(rest);
  }

  Html rows;
  for (const std::string_view line : take_page(rest)) {
    const auto mark = line_marks.find(index + 1);
    rows.add("<tr id=L{0}>{1}<th><a href=#L{0} tabindex=-1>{0}</a><td>{2}{3}\n", index + 1,
             leading_cells ? leading_cells(index) : Html(),
             shown_line(line, index < coloured.size() ? &coloured[index] : nullptr),
             mark == line_marks.end() ? Html() : mark->second);
    ++index;
  }

  data.set("lines_html", rows.markup());
  data.set("first_line", skipped_lines + 1);
  data.set("has_later_lines", !rest.empty());
  data.set("lacks_colours", !is_coloured && comments::could_be_source(path));
  return rest.empty() ? 0 : index;
}

std::string hex_dump(std::string_view bytes, std::uint64_t offset) {
  constexpr std::size_t kBytesPerLine = 16;
  const auto is_unprintable = [](unsigned char byte) { return byte < ' ' || byte > '~'; };
  std::string dump;
  for (std::size_t start = 0; start < bytes.size(); start += kBytesPerLine) {
    std::string characters(bytes.substr(start, kBytesPerLine));
    const std::vector<unsigned char> values(characters.begin(), characters.end());
    const std::string digits = fmt::format("{:02x}", fmt::join(values, " "));
    std::ranges::replace_if(characters, is_unprintable, '.');
    dump += fmt::format("{:08x}  {:47}  {}\n", offset + start, digits, characters);
  }
  return dump;
}

}  // namespace flr::web
