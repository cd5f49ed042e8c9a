// The whole lines with which several texts all start, and all end. Comparing can leave them out.
#pragma once

#include <initializer_list>
#include <string_view>

namespace flr {

// Both are views of the first text. In no text do they overlap.
struct SharedEnds {
  std::string_view head;
  std::string_view tail;

  [[nodiscard]] std::string_view middle_of(std::string_view text) const {
    return text.substr(head.size(), text.size() - head.size() - tail.size());
  }
};

// Up to `spare_lines` of the shared lines on each side are left to the middle.
SharedEnds shared_ends(std::initializer_list<std::string_view> texts, std::size_t spare_lines);

}  // namespace flr
