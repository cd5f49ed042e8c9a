// Comparing and merging text by lines, through libgit2. Bytes are never converted.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace flr {

// Larger files are compared and merged only as wholes, which bounds memory.
inline constexpr std::uint64_t kMostTextBytes = 16 << 20;

// Whether lines of these bytes can be compared and merged. UTF-16 cannot: its line ends are two
// bytes wide, and markers between them would ruin it.
bool is_line_text(std::string_view bytes);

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

std::vector<Hunk> diff_lines(std::string_view before, std::string_view after, unsigned context = 3);

// A last line counts even if it has no end.
std::size_t count_lines(std::string_view text);
// For each line of `after`: the line of `before` that it continues unchanged, from 0, or else -1.
std::vector<int> line_origins(std::string_view before, std::string_view after);

struct MergedText {
  std::string text;
  bool has_conflicts = false;
};

// Conflicts are marked with the labels, in the line ends of the text around them.
MergedText merge_text(std::string_view base, std::string_view mine, std::string_view theirs,
                      const std::string& my_label, const std::string& their_label);

// Whether the marks that merge_text() sets around a conflict are still there.
bool has_conflict_markers(std::string_view text);

}  // namespace flr
