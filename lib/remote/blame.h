// Finds the revision that wrote each line of a file, through renames and merges.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "lib/api/history_calls.h"
#include "lib/base/lru_cache.h"
#include "lib/remote/contents.h"

namespace flr::remote {

struct BlamedLine {
  std::size_t number;             // From 1.
  std::string_view text;          // Without its end.
  const api::Revision* revision;  // Null if it is not committed.
  bool may_be_older;
};

struct Blame {
  std::string text;  // As UTF-8.
  // Runs of lines: the first of each, from 0, and its revision, or 0 if it is not committed.
  std::map<std::size_t, std::uint64_t> runs;
  std::map<std::uint64_t, api::Revision> details;
  // Revisions that may have been given lines that they did not write, since the version before
  // them was purged, or is too large to compare.
  std::set<std::uint64_t> doubtful;

  // The revision that wrote a line, counted from 0. Null if the line is not committed.
  [[nodiscard]] const api::Revision* revision_of(std::size_t line) const;
  void for_each_line(const std::function<void(const BlamedLine&)>& take) const;
  // A sentence for each doubtful revision.
  [[nodiscard]] std::vector<std::string> caveats() const;
};

// Keeps earlier results, without their text. A later search stops at a version that is among them.
using BlameMemory = LruCache<std::string, Blame>;

struct BlameRequest {
  std::uint64_t revision = 0;
  std::string path;
  // Text that was made from that file, to blame instead of it.
  std::optional<std::string> edited;
  std::chrono::seconds patience = std::chrono::hours(24);
  BlameMemory* memory = nullptr;
  std::string sight;  // The caller's, from api::Open. Those who see less must not share results.
};

// Throws kInvalid unless the file is text, and kTooLarge once the patience is used up.
Blame blame_file(const Session& session, Contents& contents, const BlameRequest& request);

}  // namespace flr::remote
