// Builds the data for the parts in templates/parts that several pages use.
#pragma once

#include "fcgi/views/paging.h"
#include "fcgi/visit.h"
#include "lib/api/discussion_calls.h"
#include "lib/api/review_calls.h"
#include "lib/web/html.h"

namespace flr::web {

// The first line of the revision's message, shortened if it is very long.
std::string_view subject_of(const api::Revision& revision);

// Each of these fills the part of the same name. They take the `collection` to link to, because the
// home page lists items of many collections.
Data revision_row(const std::string& collection, const api::Revision& revision);
Data lock_row(Visit& visit, const std::string& collection, const api::LockInfo& lock);

// Fills one item of parts/token_list.html.
Data token_row(const api::TokenInfo& token);
// Fills one item of parts/review_list.html.
Data review_row(const std::string& collection, const api::Review& review);

// A badge for each check, which links to its details if it has any.
Html check_badges(const std::vector<api::Check>& checks);

// Fills parts/broken_locks.html with the visitor's broken locks in that session's collection. An
// empty `path` stands for all files.
Data broken_locks_data(const remote::Session& session, const std::string& path);

// Fills parts/discussion.html.
Data discussion_data(Visit& visit, const api::Discussion& discussion);

// The address of a line on a file's page. An empty `rev` and a `line` of 0 are left out.
std::string line_link(const std::string& collection, const std::string& rev,
                      const std::string& path, std::uint64_t line);

// The address of the history of the visit's path, from its revision backwards.
std::string history_link(const Visit& visit);

// Fills parts/breadcrumbs.html and parts/ref_menu.html: the path, and the branches and tags.
Data location_data(Visit& visit);

}  // namespace flr::web
