#include "fcgi/views/diff_table.h"

#include <utility>

#include "fcgi/views/long_text.h"
#include "fcgi/views/rows.h"

namespace flr::web {
namespace {

// A hunk's header, or a line on one side or both.
struct Row {
  const Hunk* hunk = nullptr;
  const DiffLine* old_line = nullptr;
  const DiffLine* new_line = nullptr;
};

std::vector<Row> rows_in(const DiffTable& table) {
  std::vector<Row> rows;
  for (const Hunk& hunk : table.diff.hunks) {
    rows.push_back({&hunk});
    // Side by side, each added line takes the place beside the next removed one.
    std::size_t unpaired = rows.size();
    for (const DiffLine& line : hunk.lines) {
      if (table.is_split && line.sign == '+' && unpaired < rows.size()) {
        rows[unpaired++].new_line = &line;
        continue;
      }
      rows.push_back(
          {nullptr, line.sign != '+' ? &line : nullptr, line.sign != '-' ? &line : nullptr});
      unpaired = line.sign == '-' ? unpaired : rows.size();
    }
  }
  return rows;
}

class RowWriter {
 public:
  RowWriter(const DiffTable& table, const Visit& visit)
      : table_(table),
        form_link_(
            table.takes_discussions
                ? visit.link_with({{"discuss", table.diff.change.path}, {"line", ""}, {"old", ""}})
                : "") {}

  void write(const Row& row, Html& out) const {
    if (row.hunk != nullptr) {
      out.add("<tr class=hunk><td colspan={}>{}\n", table_.is_split ? 4 : 3, row.hunk->header);
    } else if (table_.is_split) {
      out.add("<tr>{}{}{}{}\n", number(row.old_line, true), text(row.old_line),
              number(row.new_line, false), text(row.new_line));
    } else {
      out.add("<tr>{}{}{}\n", number(row.old_line, true), number(row.new_line, false),
              text(row.new_line != nullptr ? row.new_line : row.old_line));
    }
  }

 private:
  [[nodiscard]] Html number(const DiffLine* line, bool is_old) const {
    if (line == nullptr) {
      return Html().add("<th>");
    }
    const int value = is_old ? line->old_number : line->new_number;
    if (form_link_.empty() || (is_old && line->sign == ' ')) {
      return Html().add("<th>{}", value);
    }
    return Html().add(
        R"(<th><a href="{0}&amp;line={1}{2}#discuss" title="Discuss {3}line {1}">{1}</a>)",
        form_link_, value, is_old ? "&old=1" : "", is_old ? "old " : "");
  }

  [[nodiscard]] Html text(const DiffLine* line) const {
    if (line == nullptr) {
      return Html().add("<td class=none>");
    }
    const std::vector<Html>& lines = line->sign == '-' ? table_.old_lines : table_.new_lines;
    const std::size_t index = (line->sign == '-' ? line->old_number : line->new_number) - 1;
    const char* changed = line->sign == '+' ? "plus" : "minus";
    return Html().add(
        "<td class={}>{}", line->sign == ' ' ? "same" : changed,
        shown_line(without_line_end(line->text), index < lines.size() ? &lines[index] : nullptr));
  }

  const DiffTable& table_;
  const std::string form_link_;
};

bool is_on(const Row& row, std::uint64_t line, bool on_old_side) {
  const DiffLine* side = on_old_side ? row.old_line : row.new_line;
  return side != nullptr && std::cmp_equal(on_old_side ? side->old_number : side->new_number, line);
}

}  // namespace

std::size_t DiffTable::row_count() const {
  return rows_in(*this).size();
}

std::size_t DiffTable::rows_that_fit(std::size_t first, std::size_t count) const {
  const std::vector<Row> rows = rows_in(*this);
  const auto size = [](const DiffLine* line) {
    return line == nullptr ? 0 : std::min(line->text.size(), kMaxShownLineBytes);
  };
  std::size_t fitting = 0;
  std::size_t bytes = 0;
  for (std::size_t i = first; i < rows.size() && fitting < count && bytes < kMaxShownTextBytes;
       ++i) {
    bytes += size(rows[i].old_line) + size(rows[i].new_line);
    ++fitting;
  }
  return fitting;
}

nymph::Array DiffTable::parts(Visit& visit, std::vector<api::Discussion>& discussions,
                              std::size_t first, std::size_t count) const {
  const std::vector<Row> rows = rows_in(*this);
  const RowWriter writer(*this, visit);
  const std::uint64_t form_line =
      takes_discussions && visit.field("discuss") == diff.change.path ? visit.number("line") : 0;
  const bool form_on_old_side = visit.flag("old");
  nymph::Array parts;
  Html html;
  const std::size_t end = std::min(rows.size(), std::min(first, rows.size()) + count);
  for (std::size_t i = first; i < end; ++i) {
    writer.write(rows[i], html);
    nymph::Array here;
    std::erase_if(discussions, [&](const api::Discussion& discussion) {
      const bool is_here = is_on(rows[i], discussion.line, discussion.on_old_side) &&
                           discussion.path == diff.change.path;
      if (is_here) {
        here.emplace_back(discussion_of(visit, discussion));
      }
      return is_here;
    });
    const bool has_form = is_on(rows[i], form_line, form_on_old_side);
    if (has_form || !here.empty() || i + 1 == end) {
      parts.emplace_back(Data{{"rows_html", std::exchange(html, {}).markup()},
                              {"discussions", std::move(here)},
                              {"has_form", has_form}});
    }
  }
  return parts;
}

}  // namespace flr::web
