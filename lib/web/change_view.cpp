#include "lib/web/change_view.h"

#include <fmt/core.h>
#include <algorithm>

#include "lib/base/text.h"
#include "lib/content/patch.h"
#include "lib/content/text_diff.h"

namespace flr::web {
namespace {

std::string size_or_nothing(const std::optional<Entry>& version) {
  return version ? human_bytes(version->size) : "nothing";
}

const char* kind_in_words(Mode mode) {
  switch (mode) {
    case Mode::kExecutable:
      return "an executable file";
    case Mode::kSymlink:
      return "a symbolic link";
    default:
      return "an ordinary file";
  }
}

}  // namespace

ChangeView::ChangeView(const Change& change, const std::string& file_link)
    : data_{{"name", printable(change.path)},
            {"from", printable(change.from)},
            {"state", name_of(change_state(change))},
            {"sizes", size_or_nothing(change.before) + " → " + size_or_nothing(change.after)},
            {"link", file_link}} {
  const auto& [path, before, after, from, is_guess] = change;
  if (before && after) {
    if (before->mode != after->mode) {
      add_remark(fmt::format("It was {}, and is now {}.", kind_in_words(before->mode),
                             kind_in_words(after->mode)));
    }
    if (before->id == after->id) {
      add_remark("Its content is the same.");
    }
    return;
  }
  const Entry only = before ? *before : after.value_or(Entry());
  if (only.mode != Mode::kFile) {
    add_remark(fmt::format("It {} {}.", before ? "was" : "is", kind_in_words(only.mode)));
  }
  if (only.size == 0) {
    add_remark(before ? "It was empty." : "It is empty.");
  }
}

bool ChangeView::show_viewer(ShownVersion before, ShownVersion after) {
  const bool has_viewer = before.viewing.has_viewer() || after.viewing.has_viewer();
  data_.set("viewer", viewer_data({std::move(before), std::move(after)}));
  return has_viewer;
}

void ChangeView::add_remark(std::string text) {
  remarks_.emplace_back(Data{{"text", std::move(text)}});
}

Data ChangeView::take_data() && {
  data_.set("remarks", std::move(remarks_));
  return std::move(data_);
}

void ChangeView::show_rows(const DiffTable& table, std::size_t first, std::size_t count,
                           const BelowRow& below_row) {
  const std::vector<DiffRow>& rows = table.rows();
  first = std::min(first, rows.size());
  const std::size_t end = first + std::min(count, rows.size() - first);

  // Each block is a table of its own. It ends at a row that has something below it.
  nymph::Array blocks;
  Html html;
  for (std::size_t i = first; i < end; ++i) {
    table.write(rows[i], html);
    std::optional<Data> below = below_row ? below_row(rows[i]) : std::nullopt;
    if (below || i + 1 == end) {
      blocks.emplace_back(
          Data{{"rows_html", html.markup()},
               {"below", below ? nymph::Value(std::move(*below)) : nymph::Value()}});
      html.clear();
    }
  }
  data_.set("blocks", std::move(blocks));
  data_.set("is_side_by_side", table.layout() == DiffLayout::kSideBySide);

  const FileDiff& diff = table.diff();
  data_.set("is_binary", diff.is_binary && !diff.is_purged && !diff.has_too_many_lines);
  data_.set("line_limit", diff.has_too_many_lines ? std::to_string(kMaxComparedLines) : "");
  data_.set("is_purged", diff.is_purged);
}

void ChangeView::link_to_rest(const std::string& link) {
  data_.set("rest_link", link);
}

}  // namespace flr::web
