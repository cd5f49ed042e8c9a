// The API routes of the comment board, and the queries that its pages share with them.
#pragma once

#include <string>
#include <vector>

#include "fcgi/api/api.h"
#include "lib/api/comment_calls.h"

namespace flr::web {

// The folder or file that the field "path" limits the board to. People type it, so blanks at its
// ends, "./" and doubled slashes are dropped. Empty for the whole collection.
std::string board_folder(const Visit& visit);
// The same as a list, for calls that filter by paths.
std::vector<std::string> board_paths(const Visit& visit);
// Whether the revision lacks that folder, which an empty list would hide.
bool lacks_board_folder(Visit& visit);

// The call that the filters of the notes stand for.
api::ListNotes notes_request(Visit& visit);
api::ListPlans plans_request(Visit& visit);
// Returns one page of matches, and sets the visit's `next_page`.
std::vector<api::CommentMatch> requested_matches(Visit& visit);

Value get_notes(Visit& visit);
Value get_note_history(Visit& visit);
Value get_planned(Visit& visit);
Value get_stale(Visit& visit);
Value patch_stale(Visit& visit);
Value get_search(Visit& visit);
Value get_docs(Visit& visit);

}  // namespace flr::web
