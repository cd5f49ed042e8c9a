// Reads history, newest first. Revisions are handed over as they arrive, while no lock on the
// working copy is held.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "flr-client/workcopy/context.h"
#include "lib/api/history_calls.h"
#include "lib/content/patch.h"

namespace flr::client::operations {

struct LogRequest {
  std::optional<std::string> rev;  // Where to start. Without it, at the head of the branch.
  api::Log filters;                // Its `revision` is ignored.
};

void log(const Context& context, const LogRequest& request,
         const std::function<void(const api::Revision&)>& take);

// The same, with each revision's changes to comments. Only those that have some count to the limit.
using TakeCommentDiffs = std::function<void(const api::Revision&, const std::vector<FileDiff>&)>;
void log_comments(const Context& context, const LogRequest& request, const TakeCommentDiffs& take);

// The names of the branches and tags that are at each revision.
std::map<std::uint64_t, std::vector<std::string>> ref_names(const Context& context);

}  // namespace flr::client::operations
