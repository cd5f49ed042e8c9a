// Answers flr.purge.
//
// Content goes only if every version that has it was asked for, so a purge never reaches another
// path or a newer version by way of equal bytes. A secret is the exception: it goes everywhere.
#pragma once

#include "flr-server/comments/comment_index.h"
#include "flr-server/maintenance/progress.h"
#include "flr-server/store/collection.h"
#include "lib/api/care_calls.h"

namespace flr::server {

// Throws kNotFound for a path that the history never had.
void check_purge(Collection& collection, const api::Purge& request);

api::JobReport purge_content(Collection& collection, CommentIndex& comments,
                             const api::Purge& request, const ReportProgress& progress);

}  // namespace flr::server
