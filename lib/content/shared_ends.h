// Finds the whole lines that several texts have in common at their start and at their end. A diff
// or merge can skip those.
#pragma once

#include <initializer_list>
#include <string_view>

namespace flr {

// Both are views of the first text. The head and the tail do not overlap in any of the texts.
struct SharedEnds {
  std::string_view head;
  std::string_view tail;

  [[nodiscard]] std::string_view middle_of(std::string_view text) const {
    return text.substr(head.size(), text.size() - head.size() - tail.size());
  }
};

// Up to `spare_lines` of the common lines at each end are counted as part of the middle instead.
SharedEnds shared_ends(std::initializer_list<std::string_view> texts, std::size_t spare_lines);

}  // namespace flr
