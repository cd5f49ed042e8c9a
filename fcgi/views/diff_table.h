// One file's diff as table rows, unified or side by side, with the discussions between them.
#pragma once

#include "fcgi/views/html.h"
#include "fcgi/visit.h"
#include "lib/api/discussion_calls.h"
#include "lib/content/patch.h"

namespace flr::web {

struct DiffTable {
  const FileDiff& diff;
  std::vector<Html> old_lines;  // In colour. Empty to show the diff's own text.
  std::vector<Html> new_lines;
  bool is_split = false;
  bool takes_discussions = false;  // Line numbers then lead to a form.

  // Runs of rows, each followed by the discussions and the form on its last line. Takes those that
  // it shows out of `discussions`. It shows `count` of the diff's rows, from `first` on.
  nymph::Array parts(Visit& visit, std::vector<api::Discussion>& discussions, std::size_t first,
                     std::size_t count) const;
  [[nodiscard]] std::size_t row_count() const;
  // How many of `count` rows from `first` on fit a page, which long lines fill sooner.
  [[nodiscard]] std::size_t rows_that_fit(std::size_t first, std::size_t count) const;
};

}  // namespace flr::web
