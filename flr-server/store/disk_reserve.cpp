#include "flr-server/store/disk_reserve.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-server/log.h"
#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

constexpr std::uint64_t kLargestReserve = 1 << 30;
// The highest limit that SQLite takes.
constexpr std::uint64_t kUnlimitedPages = UINT32_MAX - 1;

struct DiskSpace {
  std::uint64_t free;
  std::uint64_t reserve;

  [[nodiscard]] bool is_short() const { return free < 2 * kLargestReserve; }

  [[nodiscard]] std::uint64_t must_stay_free_for(Growth growth) const {
    constexpr std::uint64_t kEnoughForCompaction = 8 << 20;
    if (growth == Growth::kSmall) {
      return std::min(reserve / 4, kEnoughForCompaction);
    }
    return growth == Growth::kDerived ? reserve / 2 : reserve;
  }
};

DiskSpace disk_space_at(const std::filesystem::path& path) {
  const std::filesystem::space_info disk = std::filesystem::space(path);
  // Some file systems do not tell their size.
  if (disk.capacity == 0) {
    return {.free = INT64_MAX, .reserve = 0};
  }
  return {disk.available, std::min<std::uint64_t>(disk.capacity / 20, kLargestReserve)};
}

DiskSpace disk_space_for(const sqlite::Database& database) {
  return disk_space_at(database.path());
}

std::uint64_t usable_bytes(sqlite::Database& database, const DiskSpace& room, Growth growth) {
  // New pages that are only in the log so far will take their room in the file too.
  const std::uint64_t bytes = database.page_count() * database.page_size();
  const std::uint64_t owed = bytes - std::min(bytes, std::filesystem::file_size(database.path()));
  return room.free - std::min(room.free, owed + room.must_stay_free_for(growth));
}

std::uint64_t log_bytes(const sqlite::Database& database) {
  std::error_code missing;
  const std::uint64_t bytes = std::filesystem::file_size(database.path() + "-wal", missing);
  return missing ? 0 : bytes;
}

void limit_growth(sqlite::Database& database, std::uint64_t usable) {
  // Each new page is written to the log and then to the file, so it counts twice.
  const std::uint64_t limit =
      std::min(database.page_count() + usable / database.page_size() / 2, kUnlimitedPages);
  database.execute(fmt::format("PRAGMA max_page_count = {}", limit));
}

void run_checkpoint(sqlite::Database& database, const char* statement) noexcept {
  try {
    database.number(statement);
  } catch (const std::exception& exception) {
    log_event(LogEvent::kCheckpointFailed,
              {{"file", database.path()}, {"error", exception.what()}});
  }
}

Error reserve_reached(const DiskSpace& room, Growth growth) {
  return {Code::kNoSpace, "the server has no space for that",
          fmt::format("its disk has {} free, and the last {} are kept for {}",
                      human_bytes(room.free), human_bytes(room.must_stay_free_for(growth)),
                      growth == Growth::kSmall ? "compaction" : "small commits"),
          "ask its admin for more space; 'flr-server compact --older-than 0' frees the uploads of "
          "commits that did not land"};
}

}  // namespace

void write_within_reserve(sqlite::Database& database, Growth growth,
                          const std::function<void()>& write) {
  DiskSpace room = disk_space_for(database);
  // The log keeps the size of the largest write, which may be most of the room that is left. Only
  // an upload can be tried again after a refusal, so this makes room beforehand.
  if (room.is_short() && log_bytes(database) > usable_bytes(database, room, growth)) {
    run_checkpoint(database, "PRAGMA wal_checkpoint(TRUNCATE)");
    room = disk_space_for(database);
  }
  limit_growth(database, usable_bytes(database, room, growth));
  try {
    write();
  } catch (const Error& error) {
    if (error.code() != Code::kNoSpace) {
      throw;
    }
    // The transaction that was rolled back still takes space in the log, so truncate that.
    run_checkpoint(database, "PRAGMA wal_checkpoint(TRUNCATE)");
    if (room.is_short()) {
      throw reserve_reached(disk_space_for(database), growth);
    }
    throw;
  }
  // Otherwise the logs of all files would each claim tens of megabytes later, unseen by the others.
  if (room.is_short()) {
    try_to_checkpoint(database);
  }
}

bool is_down_to_reserve(const std::filesystem::path& path) {
  const DiskSpace room = disk_space_at(path);
  return room.free <= room.reserve;
}

std::uint64_t pages_for_one_transaction(sqlite::Database& database) {
  constexpr std::uint64_t kMinPages = 8;
  const std::uint64_t page_size = database.page_size();
  return std::max(disk_space_for(database).free / page_size / 4, kMinPages);
}

void try_to_checkpoint(sqlite::Database& database) noexcept {
  run_checkpoint(database, "PRAGMA wal_checkpoint(PASSIVE)");
}

}  // namespace flr::server
