// Calls for maintenance of a collection's stored content: checking, compacting and purging.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/api/call.h"

namespace flr::api {

// Checks stored objects against their hashes. From then on, FindMissing reports the damaged ones as
// missing, so that PutObjects can replace them. Purged objects are in neither list of the reply.
struct CheckObjects {
  static constexpr std::string_view kName = "flr.checkObjects";
  static constexpr Need kNeed = Need::kWrite;
  std::vector<Id> ids;
  FLR_FIELDS(ids)
  struct Reply {
    std::vector<Id> damaged;
    std::vector<Id> absent;
    std::uint64_t done = 0;  // How many ids were checked; at least one. Send the rest again.
    FLR_FIELDS(damaged, absent, done)
  };
};

struct PurgedFile {
  std::string path;
  std::uint64_t versions = 0;
  std::uint64_t spared = 0;  // Versions that were asked for, but whose content is still needed.
  FLR_FIELDS(path, versions, spared)
};

// The state of a job that runs in the server. The client repeats the job's call, with the same
// random key, until `finished` is set. A collection runs one job at a time.
struct JobReport {
  bool finished = false;
  // For a progress line: the job is at `done` of `total` in this stage.
  std::string stage;
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  std::uint64_t objects = 0;   // How many were dropped, or would be.
  std::uint64_t bytes = 0;     // Their size as stored.
  std::uint64_t versions = 0;  // This and `spared` are the sums over all files.
  std::uint64_t spared = 0;
  std::vector<PurgedFile> files;  // Only the first page of the files.
  // Packs that the collection's database does not know, as after a restore. They are never deleted.
  std::uint64_t unknown_packs = 0;
  FLR_FIELDS(finished, stage, done, total, objects, bytes, versions, spared, files, unknown_packs)
};

// Frees the objects that no revision or shelf uses.
struct Compact {
  static constexpr std::string_view kName = "flr.compact";
  static constexpr Need kNeed = Need::kAdmin;
  std::string key;
  // Only objects older than this many seconds. Younger ones may belong to a commit in progress.
  std::uint64_t older_than = 0;
  FLR_FIELDS(key, older_than)
  using Reply = JobReport;
};

// Permanently drops the content of some versions of files. Revisions, folder listings and ids stay.
struct Purge {
  static constexpr std::string_view kName = "flr.purge";
  static constexpr Need kNeed = Need::kAdmin;
  std::string key;
  std::vector<std::string> paths;      // At least one. "" is the root.
  std::optional<std::int64_t> before;  // Only versions that were committed before this time.
  // Also drops that content where other paths or shelves have it, and wipes every trace of it from
  // the database files.
  bool secret = false;
  bool heads = false;  // Also drops the versions that branch heads and tags have.
  bool apply = false;  // Without this, the call only reports what it would drop.
  FLR_FIELDS(key, paths, before, secret, heads, apply)
  using Reply = JobReport;
};

}  // namespace flr::api
