// Brings a backup's database file up to date with its original, by writing only the rows that
// differ. It handles whole tables, so it has SQL for tables that it does not own.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "lib/base/error.h"
#include "lib/sqlite/database.h"

namespace flr::server {

// Opens the copy for writing, in the original's format, with the original attached as `live`. One
// transaction on it then sees one snapshot of that. Throws kConflict if the copy's format is newer.
std::unique_ptr<sqlite::Database> open_mirror(const std::filesystem::path& copy,
                                              const std::filesystem::path& original,
                                              const sqlite::Schema& schema);

// Makes every table but `left_out` equal to the original's. Needs a write transaction.
void mirror_tables(sqlite::Database& mirror, std::string_view left_out = "");

// Whether the original's table lacks a row that the copy's has.
bool lacks_a_row(sqlite::Database& mirror, const std::string& table);

// The refusal of a backup that may have something which the data folder lacks.
Error not_its_backup(const std::string& cause);

}  // namespace flr::server
