// The data for the rows and pieces that several pages share. Each has a template of its name.
#pragma once

#include "fcgi/visit.h"
#include "lib/api/comment_calls.h"
#include "lib/api/discussion_calls.h"

namespace flr::web {

// The start of its message, for lists.
std::string_view subject_of(const api::Revision& revision);

// `collection` is where it is, which on the home page is not the page's own.
Data revision_row(const std::string& collection, const api::Revision& revision);
Data lock_row(Visit& visit, const std::string& collection, const api::LockInfo& lock);
Data note_row(const std::string& collection, const std::string& rev, const api::NoteInfo& note);
Data discussion_of(const Visit& visit, const api::Discussion& discussion);

// The link to a line of a file's page.
std::string line_link(const std::string& collection, const std::string& rev,
                      const std::string& path, std::uint64_t line);

// The path of the page, name by name, and the menu of branches and tags.
Data place_of(Visit& visit);

// Sets the visit's next page, if a list that has `offset` goes on.
void note_next_offset(Visit& visit, std::size_t shown, std::uint64_t total);

}  // namespace flr::web
