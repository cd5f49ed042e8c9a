// Cuts a long list into pieces that each fit one call.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace flr {

// Splits `items` into pages of up to `size` items. No page is empty. The pages are views, so
// `items` must outlive them.
template <typename Items>
auto pages_of(Items& items, std::size_t size) {
  std::span rest(items);
  std::vector<decltype(rest)> pages;
  while (!rest.empty()) {
    pages.push_back(rest.first(std::min(rest.size(), size)));
    rest = rest.subspan(pages.back().size());
  }
  return pages;
}

}  // namespace flr
