// The values that a template is filled with, and helpers that build the common ones.
#pragma once

#include <cstdint>
#include <vector>

#include "lib/nymph/value.h"

namespace flr::web {

// A template's variables, by name. Values may be nested.
using Data = nymph::Struct;

// Returns the list of what `convert` makes of each item, for a section of a template.
template <typename Item, typename Convert>
nymph::Array rows_of(const std::vector<Item>& items, Convert convert) {
  nymph::Array rows;
  for (const Item& item : items) {
    rows.emplace_back(convert(item));
  }
  return rows;
}

// The value of "time" for parts/time.html, which shows "3 days ago" with the exact time as a
// tooltip. `seconds` counts from 1970.
Data time_data(std::int64_t seconds);

}  // namespace flr::web
