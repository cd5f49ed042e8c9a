// Tells ahead of a merge which files would conflict. Threads: any.
#pragma once

#include <string>
#include <vector>

#include "lib/api/history_calls.h"
#include "lib/remote/session.h"

namespace flr::server {

inline constexpr std::size_t kMaxNamedConflicts = 50;

// The first kMaxNamedConflicts paths that conflict when `source` is merged into `target`. The
// result is remembered, since a review is looked at far more often than its branches move.
// `sight` is the key of what the session sees, or empty.
std::vector<std::string> conflicts_between(const remote::Session& session, const std::string& sight,
                                           const api::Revision& target,
                                           const api::Revision& source);

}  // namespace flr::server
