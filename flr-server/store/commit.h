// Turns a commit request into a revision on its branch. Threads: any. It guarantees:
//
// 1. A commit that was acknowledged is on the disk; any other is there whole or not at all.
// 2. It changes a path only if that path still holds what the client started from.
// 3. The server builds the tree from the branch's head, so paths that are not named stay.
// 4. It breaks no lock, no folder's rule, no attribute and no protection of the branch.
// 5. A merge also brings the changes that are hidden from its user, or else is refused.
// 6. One key lands at most once, and never after settle_commit() has said that it did not.
#pragma once

#include "flr-server/accounts/rights.h"
#include "flr-server/store/collection_view.h"

namespace flr::server {

// What the merge of a review adds to its commit. Both run inside the commit's transaction.
struct ReviewHooks {
  // Runs first, and takes the place of the check that a commit needs no review.
  std::function<void(Store&)> check;
  std::function<void(Store&)> finish;  // Runs last.
};

// Checks the commit and makes its revision. `request.changes` must include those that were sent
// ahead. If its key has landed before, returns that first answer again. With `request.only_check`,
// it changes nothing and returns revision 0.
api::Committed publish_commit(const CollectionView& collection, api::Commit request,
                              const std::string& user, const WriteRules& rules,
                              const ReviewHooks* review = nullptr);

// For a client whose answer was lost. Returns what the commit with this key made. If it has not
// landed, returns revision 0 and makes sure that it never will.
api::Committed settle_commit(const CollectionView& collection, const std::string& key);

// Returns `branch`, or the default branch's name if that is empty.
std::string branch_or_default(const CollectionView& collection, const std::string& branch);

}  // namespace flr::server
