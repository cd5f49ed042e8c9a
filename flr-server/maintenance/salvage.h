// Rebuilds a collection's file whose SQLite structure is broken, from the rows that are still
// readable. It copies whole tables row by row, so it has SQL for tables that it does not own.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "flr-server/maintenance/progress.h"

namespace flr::server {

struct Salvage {
  std::filesystem::path old_file;   // Where the broken file was moved.
  std::vector<std::string> tables;  // The tables in which some rows were unreadable.
};

// Replaces `file` with a rebuilt one of the same format. The caller must hold the data folder's
// lock. `backup` is the same collection's file in a backup, of any format; it is only read, and
// supplies the rows that are unreadable. Unreadable content is left missing, for a repair to
// restore.
Salvage salvage_collection(const std::filesystem::path& file,
                           const std::optional<std::filesystem::path>& backup,
                           const ReportProgress& progress);

}  // namespace flr::server
