// Ends reviews, when they are merged or closed, or when one of their branches goes.
// Every function here but the first three needs a write transaction.
#pragma once

#include <cstdint>
#include <string>

#include "flr-server/store/store.h"

namespace flr::server {

// Returns the review and, unless it has ended, the present `head` and `base` of its branches.
api::Review review_with_ends(Store& store, std::uint64_t number);
// Whether the store's lens hides all that changes between the review's `base` and `head`.
bool hides_whole_change(Store& store, const api::Review& review);
// Like review_with_ends(), with its checks. Throws kNotFound, also if the lens hides all of it.
api::Review review_as_of_now(Store& store, std::uint64_t number);

// Adds an event about the review. `revision` is the one that the event is about.
void add_review_event(Store& store, api::EventKind kind, const api::Review& review,
                      const std::string& user, std::uint64_t revision);

// Ends a review that review_as_of_now() returned. With `merged`, that revision has merged it.
void end_review(Store& store, api::Review review, const std::string& user,
                std::uint64_t merged = 0);

// Marks as merged the reviews whose heads this commit brings into their target, be it the server's
// merge or a user's. Call it before the branch moves to the commit's revision.
void end_merged_reviews(Store& store, const api::Commit& request, const std::string& user,
                        std::uint64_t revision);

// Closes the reviews that come from a branch or go into it, and deletes it. Throws kForbidden if it
// is protected.
void delete_branch(Store& store, const std::string& branch, const std::string& user);

}  // namespace flr::server
