#include "flr-client/workcopy/line_merge.h"

namespace flr::client {

bool fits_as_text(const Sides& sides) {
  const auto fits = [](const std::optional<Entry>& entry) {
    return !entry || entry->size <= kMostTextBytes;
  };
  return fits(sides.base) && fits(sides.mine) && fits(sides.theirs);
}

std::optional<MergedText> merge_lines(Contents& contents, const Sides& sides,
                                      std::string_view my_text, const std::string& their_label) {
  if (!is_line_text(my_text)) {
    return std::nullopt;
  }
  const std::string their_text = contents.read(*sides.theirs);
  const std::string base_text = sides.base ? contents.read(*sides.base) : "";
  if (!is_line_text(their_text) || !is_line_text(base_text)) {
    return std::nullopt;
  }
  return merge_text(base_text, my_text, their_text, "mine", their_label);
}

std::optional<MergedText> merge_committed_lines(Contents& contents, const Sides& sides) {
  if (!fits_as_text(sides)) {
    return std::nullopt;
  }
  return merge_lines(contents, sides, contents.read(*sides.mine), "theirs");
}

}  // namespace flr::client
