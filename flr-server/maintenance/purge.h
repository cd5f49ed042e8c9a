// Answers flr.purge, which erases the content of old file versions and keeps their history.
//
// Equal content is stored once, so it is erased only if every version that has it was selected. A
// purge therefore never harms another path or a newer version. The exception is a purge of a
// secret, which erases that content wherever it is.
#pragma once

#include "flr-server/comments/comment_index.h"
#include "flr-server/maintenance/progress.h"
#include "flr-server/store/collection.h"
#include "lib/api/care_calls.h"

namespace flr::server {

// Which versions to purge. `takes` must give the same answer each time that it is asked about one.
struct PurgeChoice {
  std::function<bool(Store&, std::uint64_t revision, const std::string& path)> takes;
  bool secret = false;  // These three are as in api::Purge.
  bool heads = false;
  bool apply = false;
  bool spares_review_bases = false;
};

// For a choice that is no secret.
api::JobReport purge_versions(Collection& collection, const PurgeChoice& choice,
                              const ReportProgress& progress);

// Throws kInvalid if there is no path, and kNotFound for a path that no revision has had.
void check_purge(Collection& collection, const api::Purge& request);

// Without `request.apply`, only reports what would be erased. Commits can go on meanwhile.
api::JobReport purge_content(Collection& collection, CommentIndex& comments,
                             const api::Purge& request, const ReportProgress& progress);

}  // namespace flr::server
