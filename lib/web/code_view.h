// The content of one file: its text as numbered lines, or its bytes in hexadecimal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "lib/web/data.h"
#include "lib/web/html.h"

namespace flr::web {

// A page of a text file ends after this many lines, or sooner if they are long (long_text.h).
inline constexpr std::size_t kLinesPerPage = 20'000;

// Returns the `skipped_lines` of the page that has this line, or of the last page if none has it.
std::uint64_t page_of_line(std::string_view text, std::uint64_t line);

// One page of a text file.
struct CodeView {
  std::string_view path;  // Its name chooses the language for syntax colours.
  std::string_view text;  // The whole file, in UTF-8.
  std::uint64_t skipped_lines = 0;
  // Markup for the end of some lines, by line number. The first line is 1.
  std::map<std::uint64_t, Html> line_marks;
  // If set, returns the table cells that go before a line's number. It is given 0 for the first.
  std::function<Html(std::size_t index)> leading_cells;

  // Sets the variables of parts/code.html. Returns the `skipped_lines` of the next page, or 0 if
  // this page is the last.
  std::uint64_t add_to(Data& data) const;
};

// Returns plain text with 16 bytes a line. `offset` is where `bytes` start in their file.
std::string hex_dump(std::string_view bytes, std::uint64_t offset);

}  // namespace flr::web
