// Finds the revision that wrote each line of a file, through renames and merges.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <chrono>
#include "lib/api/contents.h"
#include "lib/api/history_calls.h"
#include "lib/base/lru_cache.h"

namespace flr::api {

struct Blame {
  std::string text;                      // As UTF-8.
  std::vector<std::uint64_t> revisions;  // One for each line; 0 if it is not committed.
  std::map<std::uint64_t, Revision> details;

  [[nodiscard]] std::vector<std::string_view> lines() const;
};

// Earlier results, without their text. The search stops at a version that is among them.
using BlameMemory = LruCache<std::string, Blame>;

struct BlameRequest {
  std::uint64_t revision = 0;
  std::string path;
  std::optional<std::string> edited;  // What to blame instead, having been made from that file.
  std::chrono::seconds patience = std::chrono::hours(24);
  BlameMemory* memory = nullptr;
};

// Throws kInvalid unless the file is text, and kTooLarge once the patience is used up.
Blame blame_file(const Session& session, Contents& contents, const BlameRequest& request);

}  // namespace flr::api
