// Limits on names, and on the sizes of calls and replies, that many handlers share.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "lib/api/call.h"

namespace flr::server {

// Throws kInvalid, with `failure` as its message, unless `name` is valid for a branch, tag or
// shelf.
void check_label(const std::string& name, const std::string& failure);

// Throws kTooLarge if a call lists more items than fit a page. `what` names them, in the plural.
void check_page_size(std::size_t count, std::string_view what);

// How many items to return for a call's `limit`: at most a page. A limit of 0 asks for a whole
// page.
inline std::size_t page_limit(std::uint64_t asked) {
  return asked == 0 ? api::kPageItems : std::min<std::uint64_t>(asked, api::kPageItems);
}

// Returns the page of `items` that a call's `offset` and `limit` ask for.
template <typename Item>
std::vector<Item> page_of(std::vector<Item> items, std::uint64_t offset, std::uint64_t limit) {
  items.erase(items.begin(), items.begin() + std::min<std::uint64_t>(offset, items.size()));
  items.resize(std::min(items.size(), page_limit(limit)));
  return items;
}

}  // namespace flr::server
