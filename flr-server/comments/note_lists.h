// The notes that are open, or closed, in one revision. Threads: any.
//
// A list of all of them is remembered, since paging, filtering and counting ask for it again.
#pragma once

#include "flr-server/comments/comment_index.h"
#include "lib/api/comment_calls.h"

namespace flr::server {

// Without its author and time.
api::NoteInfo describe_note(const comments::Note& note);

// In the order that flr.listNotes gives. It holds at least those in `call.paths`, and heeds no
// other filter. Throws kIndexing.
using NoteList = std::shared_ptr<const std::vector<api::NoteInfo>>;
NoteList list_of_notes(Collection& collection, CommentIndex& comments, const api::ListNotes& call,
                       bool closed);

}  // namespace flr::server
