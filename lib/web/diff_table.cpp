#include "lib/web/diff_table.h"

#include <algorithm>
#include <utility>

#include "lib/base/text.h"
#include "lib/web/highlight.h"
#include "lib/web/long_text.h"

namespace flr::web {
namespace {

std::vector<DiffRow> arrange_rows(const FileDiff& diff, DiffLayout layout) {
  std::vector<DiffRow> rows;
  for (const Hunk& hunk : diff.hunks) {
    rows.push_back({&hunk});
    // Side by side, an added line goes beside the first removed line that has no partner yet.
    std::size_t unpaired = rows.size();
    for (const DiffLine& line : hunk.lines) {
      if (layout == DiffLayout::kSideBySide && line.sign == '+' && unpaired < rows.size()) {
        rows[unpaired++].new_line = &line;
        continue;
      }
      rows.push_back({.old_line = line.sign != '+' ? &line : nullptr,
                      .new_line = line.sign != '-' ? &line : nullptr});
      if (line.sign != '-') {
        unpaired = rows.size();
      }
    }
  }
  return rows;
}

bool mixes_line_endings(const FileDiff& diff) {
  bool has_crlf = false;
  bool has_lf = false;
  for (const Hunk& hunk : diff.hunks) {
    for (const DiffLine& line : hunk.lines) {
      if (line.sign != ' ' && line.text.ends_with('\n')) {
        (line.text.ends_with("\r\n") ? has_crlf : has_lf) = true;
      }
    }
  }
  return has_crlf && has_lf;
}

// Labels for what cannot be seen at the end of a changed line, and may be all that changed.
Html ending_labels(std::string_view line, bool names_line_endings) {
  Html labels;
  const auto add = [&](const char* label) { labels.add("<span class=ending>{}</span>", label); };
  const std::string_view text = without_line_end(line);
  if (text.ends_with(' ') || text.ends_with('\t')) {
    add("blank at the end");
  }
  if (!line.ends_with('\n')) {
    add("no newline at the end");
  } else if (names_line_endings) {
    add(line.ends_with("\r\n") ? "CRLF" : "LF");
  }
  return labels;
}

int line_number(const DiffLine& line, DiffSide side) {
  return side == DiffSide::kOld ? line.old_number : line.new_number;
}

}  // namespace

bool DiffRow::shows_line(DiffSide side, std::uint64_t number) const {
  const DiffLine* line = side == DiffSide::kOld ? old_line : new_line;
  return line != nullptr && std::cmp_equal(line_number(*line, side), number);
}

DiffTable::DiffTable(const FileDiff& diff, DiffLayout layout, std::string discuss_link)
    : diff_(diff),
      layout_(layout),
      discuss_link_(std::move(discuss_link)),
      rows_(arrange_rows(diff, layout)),
      names_line_endings_(mixes_line_endings(diff)) {}

void DiffTable::highlight(std::string_view old_text, std::string_view new_text) {
  if (!rows_.empty() && old_text.size() + new_text.size() <= kMaxHighlightedBytes) {
    old_lines_ = highlighted_lines(diff_.change.path, old_text);
    new_lines_ = highlighted_lines(diff_.change.path, new_text);
  }
}

std::size_t DiffTable::rows_that_fit(std::size_t first, std::size_t max_rows) const {
  const auto shown_bytes = [](const DiffLine* line) {
    return line == nullptr ? 0 : std::min(line->text.size(), kMaxShownLineBytes);
  };
  std::size_t count = 0;
  std::size_t bytes = 0;
  for (std::size_t i = first; i < rows_.size() && count < max_rows && bytes < kMaxShownTextBytes;
       ++i) {
    bytes += shown_bytes(rows_[i].old_line) + shown_bytes(rows_[i].new_line);
    ++count;
  }
  return count;
}

void DiffTable::write(const DiffRow& row, Html& out) const {
  const bool is_side_by_side = layout_ == DiffLayout::kSideBySide;
  if (row.hunk != nullptr) {
    out.add("<tr class=hunk><td colspan={}>{}\n", is_side_by_side ? 4 : 3, row.hunk->header);
    return;
  }
  const Html old_number = number_cell(row.old_line, DiffSide::kOld);
  const Html new_number = number_cell(row.new_line, DiffSide::kNew);
  if (is_side_by_side) {
    out.add("<tr>{}{}{}{}\n", old_number, text_cell(row.old_line), new_number,
            text_cell(row.new_line));
  } else {
    out.add("<tr>{}{}{}\n", old_number, new_number,
            text_cell(row.new_line != nullptr ? row.new_line : row.old_line));
  }
}

Html DiffTable::number_cell(const DiffLine* line, DiffSide side) const {
  if (line == nullptr) {
    return Html().add("<th>");
  }
  // An unchanged line is on both sides, and only its new number is a link.
  const bool is_old = side == DiffSide::kOld;
  if (discuss_link_.empty() || (is_old && line->sign == ' ')) {
    return Html().add("<th>{}", line_number(*line, side));
  }
  return Html().add(
      R"(<th><a href="{0}&amp;line={1}{2}#discuss" title="Discuss {3}line {1}">{1}</a>)",
      discuss_link_, line_number(*line, side), is_old ? "&old=1" : "", is_old ? "old " : "");
}

Html DiffTable::text_cell(const DiffLine* line) const {
  if (line == nullptr) {
    return Html().add("<td class=none>");
  }
  const DiffSide side = line->sign == '-' ? DiffSide::kOld : DiffSide::kNew;
  const std::vector<Html>& coloured = side == DiffSide::kOld ? old_lines_ : new_lines_;
  const std::size_t index = line_number(*line, side) - 1;
  const char* changed = line->sign == '+' ? "plus" : "minus";
  return Html().add("<td class={}>{}{}", line->sign == ' ' ? "same" : changed,
                    shown_line(without_line_end(line->text),
                               index < coloured.size() ? &coloured[index] : nullptr),
                    line->sign == ' ' ? Html() : ending_labels(line->text, names_line_endings_));
}

}  // namespace flr::web
