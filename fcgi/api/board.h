// The API routes of the comment board, and the queries that its pages share with them.
#pragma once

#include <string>
#include <vector>

#include "fcgi/api/api.h"
#include "lib/api/comment_calls.h"

namespace flr::web {

// The call that the filters of the notes stand for.
api::ListNotes notes_request(Visit& visit);
// Each of these returns one page of a list, and sets the visit's `next_page`.
std::vector<api::CommentMatch> requested_matches(Visit& visit);
std::string docs_markdown(Visit& visit);

Value get_notes(Visit& visit);
Value get_note_history(Visit& visit);
Value get_planned(Visit& visit);
Value get_stale(Visit& visit);
Value patch_stale(Visit& visit);
Value get_search(Visit& visit);
Value get_docs(Visit& visit);

}  // namespace flr::web
