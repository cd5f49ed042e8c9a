// What the handlers of reviews, of their merges and of their discussions share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flr-server/reviews/people.h"
#include "flr-server/service/caller.h"

namespace flr::server {

inline People people_of(const Caller& caller) {
  return {caller.accounts(), caller.envelope.collection};
}

// Throws kTooLarge if a text that a user typed is too long. `what` names it, as in "verdict".
void check_review_text(std::string_view text, std::string_view what);

// The revision whose policy for comments the review must follow to be merged, which is its
// target's head. Returns nullopt if no protection demands that.
std::optional<std::uint64_t> enforced_policy(Store& store, const api::Review& review);

// Adds an obstacle if the review breaks that policy. It waits for the index, so call it outside of
// any transaction. Throws kIndexing.
void add_policy_obstacle(const Caller& caller, const api::Review& review,
                         std::optional<std::uint64_t> policy, std::vector<std::string>& obstacles);

}  // namespace flr::server
