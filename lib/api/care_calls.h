// Calls that look after a collection's stored content.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/api/call.h"

namespace flr::api {

// Rehashes stored objects. From then on flr.findMissing counts the damaged ones as missing, and
// flr.putObjects replaces them. Purged objects are in neither list.
struct CheckObjects {
  static constexpr std::string_view kName = "flr.checkObjects";
  static constexpr Need kNeed = Need::kWrite;
  std::vector<Id> ids;
  FLR_FIELDS(ids)
  struct Reply {
    std::vector<Id> damaged;
    std::vector<Id> absent;
    std::uint64_t done = 0;  // At least one. The rest must be sent again.
    FLR_FIELDS(damaged, absent, done)
  };
};

struct PurgedFile {
  std::string path;
  std::uint64_t versions = 0;
  std::uint64_t spared = 0;  // Versions that were asked for, but whose content is still needed.
  FLR_FIELDS(path, versions, spared)
};

// A job goes on in the server. Its call is repeated, with the same random key, until `finished`.
// A collection runs one job at a time.
struct JobReport {
  bool finished = false;
  std::string stage;  // These three are for a line of progress.
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  std::uint64_t objects = 0;  // That were dropped, or would be.
  std::uint64_t bytes = 0;    // As they were stored.
  std::uint64_t versions = 0;
  std::uint64_t spared = 0;
  std::vector<PurgedFile> files;  // The first page of those that `versions` and `spared` sum up.
  FLR_FIELDS(finished, stage, done, total, objects, bytes, versions, spared, files)
};

// Frees the objects that no revision or shelf uses.
struct Compact {
  static constexpr std::string_view kName = "flr.compact";
  static constexpr Need kNeed = Need::kAdmin;
  std::string key;
  std::uint64_t older_than = 0;  // Seconds. Younger ones may be part of a commit that is under way.
  FLR_FIELDS(key, older_than)
  using Reply = JobReport;
};

// Drops the content of some versions of files. Revisions, listings and ids stay.
struct Purge {
  static constexpr std::string_view kName = "flr.purge";
  static constexpr Need kNeed = Need::kAdmin;
  std::string key;
  std::vector<std::string> paths;      // At least one. "" is the root.
  std::optional<std::int64_t> before;  // Only versions that were committed before this time.
  bool secret = false;  // Also where other paths or shelves have it, and all traces in the files.
  bool heads = false;   // Also what branch heads and tags have.
  bool apply = false;   // Otherwise it only reports.
  FLR_FIELDS(key, paths, before, secret, heads, apply)
  using Reply = JobReport;
};

}  // namespace flr::api
