// Checks database files from end to end. It only reads, on one snapshot of each, so it may run in
// another process beside the server. A file of an older format is checked as it is.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "flr-server/maintenance/progress.h"
#include "lib/content/id.h"
#include "lib/sqlite/database.h"

namespace flr::server {

struct VerifyResult {
  std::uint64_t revisions = 0;  // These three count what was checked.
  std::uint64_t objects = 0;
  std::uint64_t bytes = 0;

  bool has_older_format = false;
  std::vector<std::string> faults;  // Of the file itself, or of its records.
  bool is_file_broken = false;      // SQLite cannot be trusted to write to it.
  std::unordered_set<Id> damaged;   // Or missing.
  // For each path that damage affects, in which revisions. A folder's ends in '/'.
  std::map<std::string, std::vector<bool>> paths;

  [[nodiscard]] bool is_sound() const { return faults.empty() && damaged.empty(); }
};

// What SQLite itself can tell. `access` is kRead or kReadBackup.
VerifyResult verify_database(const std::filesystem::path& file, sqlite::Database::Access access,
                             const sqlite::Schema& schema);

// That, and then every object and every revision against its id.
VerifyResult verify_collection(const std::filesystem::path& file, sqlite::Database::Access access,
                               const ReportProgress& progress);

}  // namespace flr::server
