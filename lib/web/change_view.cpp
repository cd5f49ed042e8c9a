#include "lib/web/change_view.h"

#include <algorithm>

#include "lib/base/text.h"
#include "lib/content/patch.h"
#include "lib/content/text_diff.h"

namespace flr::web {
namespace {

std::string size_or_nothing(const std::optional<Entry>& version) {
  return version ? human_bytes(version->size) : "nothing";
}

}  // namespace

ChangeView::ChangeView(const Change& change, const std::string& file_link)
    : data_{{"name", printable(change.path)},
            {"from", printable(change.from)},
            {"state", name_of(change_state(change))},
            {"sizes", size_or_nothing(change.before) + " → " + size_or_nothing(change.after)},
            {"link", file_link}} {}

void ChangeView::show_pictures(const std::string& before_link, const std::string& after_link) {
  data_.set("pictures", Data{{"before", before_link}, {"after", after_link}});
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
