// Marks conflicts as resolved, with the files as they are or with the version of one side.
#pragma once

#include <string>
#include <vector>

#include "flr-client/workcopy/context.h"

namespace flr::client::operations {

enum class Choice {
  kAsItIs,
  kMine,
  kTheirs,
  kFollow,  // The similar file that the conflict names is this one, renamed: merge into that.
};

struct ResolveRequest {
  std::vector<std::string> paths;
  Choice choice = Choice::kAsItIs;
  bool force = false;  // Accepts a file that still has conflict markers.
};

struct ResolveResult {
  std::vector<std::string> resolved;
  std::vector<std::string> new_conflicts;  // After kFollow: renamed files whose lines now conflict.
};

// Throws kInvalid if none of the paths has a conflict.
ResolveResult resolve(const Context& context, const ResolveRequest& request);

}  // namespace flr::client::operations
