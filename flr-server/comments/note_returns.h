// Finds the notes that a revision brings back, as a backout of their closing does.
#pragma once

#include "flr-server/comments/revision_files.h"

namespace flr::server {

// Gives each note that `outcome` opens the id of a note that `past` closed, if it is that note
// again, and turns its event into kReopened. It is the same if it has a wording that the other
// once had, in the same file or with the same code around it. A short note must agree in more.
//
// `first_parent` must be indexed. `past` holds the revision under review and its ancestors.
void reopen_notes(IndexFile& index, const RevisionFiles& first_parent, const Ancestry& past,
                  comments::Outcome& outcome);

}  // namespace flr::server
