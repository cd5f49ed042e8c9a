// Works out what a review does to plans, notes and comments, and which of that the target's policy
// forbids. Threads: any.
//
// It compares what the index has for the base and the head, so it reads no files but those of the
// plans that it quotes. If the branch's own settings could have hidden something from the index,
// it scans the changed files with the target's settings instead.
#pragma once

#include <cstdint>

#include "flr-server/comments/comment_index.h"
#include "lib/api/review_calls.h"

namespace flr::server {

// `policy` is the revision whose settings count. Throws kIndexing.
api::ReviewComments::Reply summarize_comments(const CollectionView& collection,
                                              const CommentView& comments,
                                              const api::Review& review, std::uint64_t policy);

}  // namespace flr::server
