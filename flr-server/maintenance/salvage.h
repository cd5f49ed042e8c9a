// Rebuilds a collection's file whose SQLite structure is broken, from the rows that still read.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "flr-server/maintenance/progress.h"

namespace flr::server {

struct Salvage {
  std::filesystem::path old_file;   // Where the broken one was put.
  std::vector<std::string> tables;  // That lost rows, or got the backup's in their place.
};

// Needs the data folder's lock. `backup` is the same collection's file in a backup, of any format,
// and is only read. The new file has the broken one's format. Content that did not read is then
// missing, for a repair to bring back.
Salvage salvage_collection(const std::filesystem::path& file,
                           const std::optional<std::filesystem::path>& backup,
                           const ReportProgress& progress);

}  // namespace flr::server
