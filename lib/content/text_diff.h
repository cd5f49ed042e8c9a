// Compares text line by line, through libgit2. Bytes are never converted.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flr {

// Larger files are compared and merged only as wholes, which bounds memory.
inline constexpr std::uint64_t kMaxTextBytes = 16 << 20;

// The most lines that a text may have from its first difference to its last. Time and memory grow
// with these, and 16 MiB can hold millions.
inline constexpr std::size_t kMaxComparedLines = 500'000;

// Whether lines of these bytes can be compared and merged. UTF-16 cannot: its line ends are two
// bytes wide, and markers between them would ruin it.
bool is_line_text(std::string_view bytes);

// A last line counts even if it has no end.
std::size_t count_lines(std::string_view text);
// Removes the first line from `text`, and returns it with its end.
std::string_view take_line(std::string_view& text);
// Without a final LF or CRLF.
std::string_view without_line_end(std::string_view line);

struct DiffLine {
  char sign;         // ' ', '-' or '+'.
  int old_number;    // From 1; -1 on an added line.
  int new_number;    // From 1; -1 on a removed line.
  std::string text;  // With its line end, if it has one.
};

struct Hunk {
  std::string header;  // "@@ -1,2 +1,3 @@", perhaps with the function's name.
  std::vector<DiffLine> lines;
};

// With three lines of context. Returns nullopt past kMaxComparedLines.
std::optional<std::vector<Hunk>> diff_lines(std::string_view before, std::string_view after);

// Lines of the old text that were replaced by lines of the new. They count from 0.
struct LineEdit {
  std::size_t old_first;
  std::size_t old_count;
  std::size_t new_first;
  std::size_t new_count;
};

struct LineEdits {
  std::vector<LineEdit> list;  // In order.
  // False past kMaxComparedLines. One edit then reaches from the first difference to the last.
  bool is_exact = true;
};

// What diff_lines() finds, without the text.
LineEdits line_edits(std::string_view before, std::string_view after);

}  // namespace flr
