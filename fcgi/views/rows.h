// Builds the data for the parts in templates/parts that several pages use.
#pragma once

#include "fcgi/visit.h"
#include "lib/api/discussion_calls.h"

namespace flr::web {

// The first line of the revision's message, shortened if it is very long.
std::string_view subject_of(const api::Revision& revision);

// Each of these fills the part of the same name. They take the `collection` to link to, because the
// home page lists items of many collections.
Data revision_row(const std::string& collection, const api::Revision& revision);
Data lock_row(Visit& visit, const std::string& collection, const api::LockInfo& lock);

// Fills parts/discussion.html.
Data discussion_data(const Visit& visit, const api::Discussion& discussion);

// The address of a line on a file's page. An empty `rev` and a `line` of 0 are left out.
std::string line_link(const std::string& collection, const std::string& rev,
                      const std::string& path, std::uint64_t line);

// The address of the history of the visit's path, from its revision backwards.
std::string history_link(const Visit& visit);

// Fills parts/breadcrumbs.html and parts/ref_menu.html: the path, and the branches and tags.
Data location_data(Visit& visit);

// For a list that is paged by the field "offset": sets the visit's `next_page`, if there are items
// after the `shown` ones of this page.
void link_next_offset(Visit& visit, std::size_t shown, std::uint64_t total);

}  // namespace flr::web
