// Checks database files from end to end. It only reads, on one snapshot of each file, so it may run
// in another process while the server runs. A file of an older format is checked without migrating
// it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "flr-server/maintenance/progress.h"
#include "flr-server/store/store.h"
#include "lib/content/id.h"
#include "lib/sqlite/database.h"

namespace flr::server {

struct VerifyResult {
  std::uint64_t revisions = 0;  // These three count what was checked.
  std::uint64_t objects = 0;
  std::uint64_t bytes = 0;

  bool has_older_format = false;
  // Descriptions of what is wrong with the file itself, or with its rows.
  std::vector<std::string> faults;
  bool is_file_broken = false;     // SQLite cannot be trusted to write to it.
  std::unordered_set<Id> damaged;  // Objects that are damaged or missing.
  // For each path that the damage affects, a flag for each revision number. A folder's path ends in
  // '/'.
  std::map<std::string, std::vector<bool>> paths;

  [[nodiscard]] bool is_sound() const { return faults.empty() && damaged.empty(); }
};

// Runs SQLite's own checks of structure and foreign keys. `access` is kRead or kReadBackup.
VerifyResult verify_database(const std::filesystem::path& file, sqlite::Database::Access access,
                             const sqlite::Schema& schema);

// Runs verify_database(), and then checks every object and every revision against its id.
VerifyResult verify_collection(const std::filesystem::path& file, sqlite::Database::Access access,
                               Storage& storage, const ReportProgress& progress);

// What has changed in a collection that was sound before.
struct NewParts {
  std::uint64_t first_revision = 1;
  // The first changed object with a higher number than the given one, or 0.
  std::function<std::uint64_t(std::uint64_t)> next_object;
};

// Checks only those, in the caller's transaction.
VerifyResult verify_new_parts(Store& store, Storage& storage, const NewParts& parts,
                              const ReportProgress& progress);

}  // namespace flr::server
