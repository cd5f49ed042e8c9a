// Keeps the last free space of the disk for small commits, and for compaction, which needs some
// space before it can free any.
//
// The reserve is a twentieth of the disk, and at most 1 GiB. It is enforced through SQLite's limit
// on the number of pages in a file. So the size of a write need not be known beforehand, free pages
// inside the file count as space, and a write that does not grow the file always passes.
#pragma once

#include <functional>

#include "lib/sqlite/database.h"

namespace flr::server {

// How much of the reserve a write must leave free.
enum class Growth {
  kLarge,    // All of it.
  kDerived,  // Half. For the index of comments.
  kSmall,    // A quarter, and at most 8 MiB.
};

// Runs `write`, which makes one transaction on the file's one writing connection. Throws kNoSpace,
// with the transaction undone, if that would take more of the disk than `growth` allows.
void write_within_reserve(sqlite::Database& database, Growth growth,
                          const std::function<void()>& write);

// Whether the disk of this file has no more than its reserve free.
bool is_down_to_reserve(const std::filesystem::path& path);

// How many pages one transaction can change, so that its log fits the disk with room to spare.
std::uint64_t pages_for_one_transaction(sqlite::Database& database);

// Copies the write-ahead log into the file, as far as open snapshots allow. A failure is only
// logged, since the data is still safe in the log.
void try_to_checkpoint(sqlite::Database& database) noexcept;

}  // namespace flr::server
