// Parks uncommitted changes on the server, and takes them up again. Listing and deleting shelves
// are single calls.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flr-client/workcopy/context.h"
#include "flr-client/workcopy/merge_result.h"
#include "lib/api/shelf_calls.h"

namespace flr::client::operations {

struct ShelveRequest {
  std::string name;                    // Empty to have one made up.
  std::vector<std::string> paths;      // None means everything.
  std::optional<std::string> message;  // Without it, the drafted commit message, if there is one.
  bool all = false;                    // Untracked and missing files count as added and deleted.
  bool keep = false;                   // Otherwise the files go back to how they were committed.
  bool replace = false;                // Replaces the user's own shelf of that name.
};

struct ShelveResult {
  api::ShelfInfo shelf;
  std::size_t left_out = 0;  // Untracked and missing files that were not taken.
};

ShelveResult shelve(const Context& context, const ShelveRequest& request);

struct UnshelveRequest {
  std::string name;  // Empty for the user's own newest shelf.
};

struct UnshelveResult : MergeResult {
  api::ShelfInfo shelf;
};

// Merges the shelf into the files. It stays on the server.
UnshelveResult unshelve(const Context& context, const UnshelveRequest& request);

}  // namespace flr::client::operations
