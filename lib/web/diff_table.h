// The changed lines of one file, as the rows of an HTML table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lib/content/patch.h"
#include "lib/web/html.h"

namespace flr::web {

enum class DiffLayout { kUnified, kSideBySide };
enum class DiffSide { kOld, kNew };

// Either the header of a hunk, or a line. A line is null on the side that does not have it.
struct DiffRow {
  const Hunk* hunk = nullptr;
  const DiffLine* old_line = nullptr;
  const DiffLine* new_line = nullptr;

  [[nodiscard]] bool shows_line(DiffSide side, std::uint64_t number) const;
};

class DiffTable {
 public:
  // `diff` must outlive the table. With a `discuss_link`, which must already have a query, each
  // line number links to that address plus "&line=N", and "&old=1" for a removed line.
  DiffTable(const FileDiff& diff, DiffLayout layout, std::string discuss_link = "");

  // Gives the lines syntax colours, unless the texts are too large. They are the two whole versions
  // that were compared, in UTF-8.
  void highlight(std::string_view old_text, std::string_view new_text);

  [[nodiscard]] const FileDiff& diff() const { return diff_; }
  [[nodiscard]] DiffLayout layout() const { return layout_; }
  [[nodiscard]] const std::vector<DiffRow>& rows() const { return rows_; }

  // How many rows, starting at index `first`, fit on one page: at most `max_rows`, and fewer if
  // their lines are long (long_text.h).
  [[nodiscard]] std::size_t rows_that_fit(std::size_t first, std::size_t max_rows) const;

  // Appends the <tr> for one of rows().
  void write(const DiffRow& row, Html& out) const;

 private:
  [[nodiscard]] Html number_cell(const DiffLine* line, DiffSide side) const;
  [[nodiscard]] Html text_cell(const DiffLine* line) const;

  const FileDiff& diff_;
  const DiffLayout layout_;
  const std::string discuss_link_;
  const std::vector<DiffRow> rows_;
  const bool names_line_endings_;  // Some changed lines end in CRLF, and some in LF.
  // Every line of each version, in colour. They are empty until highlight() fills them.
  std::vector<Html> old_lines_;
  std::vector<Html> new_lines_;
};

}  // namespace flr::web
