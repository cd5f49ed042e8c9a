// Lists the notes that are open, or closed, in one revision. Threads: any.
//
// The full list for a revision is cached, since paging, filtering and counting ask for it again.
#pragma once

#include "flr-server/comments/comment_index.h"
#include "lib/api/comment_calls.h"

namespace flr::server {

// Converts a note for a reply. Its author and time are left for the caller to fill in.
api::NoteInfo describe_note(const comments::Note& note);

// Shared with the cache.
using NoteList = std::shared_ptr<const std::vector<api::NoteInfo>>;
// Returns the open or the closed notes of `call.revision`, in the order that flr.listNotes gives.
// The list has at least the notes in `call.paths`; the caller applies all filters. Throws
// kIndexing.
NoteList list_of_notes(const CollectionView& collection, const CommentView& comments,
                       const api::ListNotes& call, bool closed);

}  // namespace flr::server
