// The links between the pages of a long list.
//
// A page's place in its list is one of the fields "offset", "after" and "before". Most lists cannot
// be read backwards, so a link to the next page also carries the places of the pages before it, in
// the field "back".
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "fcgi/visit.h"

namespace flr::web {

// Whether a field of this name holds a page's place.
bool is_place_field(std::string_view name);

// Sets the visit's `next_page` to this page with another place.
void link_next_page(Visit& visit, std::string_view place_field, const std::string& place);

// The same for a list that is paged by "offset", if there are items after the `shown` ones.
void link_next_offset(Visit& visit, std::size_t shown, std::uint64_t total);

// The value of "previous_page" for parts/more.html: a link and its label. Null on a first page.
nymph::Value previous_page(const Visit& visit);

}  // namespace flr::web
