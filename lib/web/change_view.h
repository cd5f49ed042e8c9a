// One changed file, as the data for parts/changed_file.html: a heading, and below it the changed
// lines, or its two versions in a viewer.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "lib/content/entry.h"
#include "lib/web/data.h"
#include "lib/web/diff_table.h"
#include "lib/web/viewer.h"

namespace flr::web {

class ChangeView {
 public:
  // Is asked about each row that is shown. If it returns data, the table is interrupted below that
  // row by the front end's parts/below_diff_row.html, filled with that data.
  using BelowRow = std::function<std::optional<Data>(const DiffRow& row)>;

  // The file's name in the heading links to `file_link`. A change of the file's kind gets a remark.
  ChangeView(const Change& change, const std::string& file_link);

  // Returns false if neither version has a viewer.
  bool show_viewer(ShownVersion before, ShownVersion after);

  // Adds a sentence about a change that the lines do not show.
  void add_remark(std::string text);

  // Shows up to `count` rows, starting at index `first`. If the file could not be compared by
  // lines, it says why instead.
  void show_rows(const DiffTable& table, std::size_t first, std::size_t count,
                 const BelowRow& below_row = nullptr);

  // Adds a link to the changes that this page leaves out.
  void link_to_rest(const std::string& link);

  [[nodiscard]] Data take_data() &&;

 private:
  Data data_;
  nymph::Array remarks_;
};

}  // namespace flr::web
