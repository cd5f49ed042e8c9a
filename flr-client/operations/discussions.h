// Lists and starts discussions on lines of a revision. Replying and resolving are single calls.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "flr-client/workcopy/context.h"
#include "lib/api/discussion_calls.h"

namespace flr::client::operations {

struct DiscussionsRequest {
  std::optional<std::string> rev;  // Without it, those of every revision.
  bool only_open = false;
};

// Newest first.
std::vector<api::Discussion> list_discussions(const Context& context,
                                              const DiscussionsRequest& request);

struct StartDiscussionRequest {
  std::optional<std::string> rev;  // Without it, the working copy's revision.
  std::string path;
  std::uint64_t line = 0;
  std::string text;
};

api::Discussion start_discussion(const Context& context, const StartDiscussionRequest& request);

}  // namespace flr::client::operations
