#include "flr-server/store/tables/locks.h"

#include <fmt/core.h>

#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

// Runs a query for the columns path, user, branch, reason, created, copy, place and forced.
template <typename... Values>
auto select_locks(sqlite::Database& database, const char* sql, const Values&... values) {
  return database.select<std::string, std::string, std::string, std::string, std::int64_t,
                         std::string, std::string, bool>(sql, values...);
}

Lock lock_from(const auto& row) {
  const auto& [path, user, branch, reason, created, copy, place, forced] = row;
  return {{path, user, branch, reason, created, copy, place}, forced};
}

// Runs a query for the columns number, path, breaker, reason and time.
template <typename... Values>
std::vector<api::BrokenLock> select_notices(sqlite::Database& database, const char* sql,
                                            const Values&... values) {
  std::vector<api::BrokenLock> notices;
  auto rows = database.select<std::uint64_t, std::string, std::string, std::string, std::int64_t>(
      sql, values...);
  for (const auto& [number, path, breaker, reason, time] : rows) {
    notices.push_back({number, path, breaker, reason, time});
  }
  return notices;
}

// The time before which broken locks are no longer reported to their holders.
std::int64_t oldest_notice() {
  constexpr std::int64_t kNoticeSeconds = 30 * 24 * 60 * 60;
  return now_seconds() - kNoticeSeconds;
}

}  // namespace

std::string describe_lock(const Lock& lock) {
  return fmt::format("{} is locked by {} (on {}, {}{})", quote(lock.path), printable(lock.user),
                     printable(lock.branch), age(lock.created),
                     lock.reason.empty() ? "" : ": " + printable(lock.reason));
}

Error locked_elsewhere(const Lock& lock, Reason reason) {
  return {Code::kLocked,
          fmt::format("your lock on {} is in another place: {}", quote(lock.path),
                      printable(lock.place)),
          fmt::format("you took it on {}, {}, and may have an uncommitted edit there",
                      printable(lock.branch), age(lock.created)),
          Details{reason, {lock.path}}};
}

api::LockInfo Lock::shown_to(const std::string& viewer) const {
  api::LockInfo shown = *this;
  if (viewer != user) {
    shown.copy.clear();
    shown.place.clear();
  }
  return shown;
}

std::optional<Lock> Locks::find(std::string_view path) {
  auto rows =
      select_locks(database_,
                   "SELECT path, user, branch, reason, created, copy, place, forced FROM locks"
                   " WHERE path = ? AND sees(path)",
                   path);
  const auto row = rows.next();
  return row ? std::optional(lock_from(*row)) : std::nullopt;
}

api::ListLocks::Reply Locks::page(const api::ListLocks& request, const std::string& viewer) {
  api::ListLocks::Reply reply;
  // '0' is the byte after '/', so the last range holds exactly the paths below the folder.
  auto rows = select_locks(
      database_,
      "SELECT path, user, branch, reason, created, copy, place, forced FROM locks"
      " WHERE path > ?1 AND path >= ?2 AND sees(path)"
      " AND (?2 = '' OR path = ?2 OR path > ?2 || '/' AND path < ?2 || '0') ORDER BY path",
      request.after, request.path);
  for (const auto& row : rows) {
    if (reply.locks.size() == api::kPageItems) {
      reply.more = true;
      break;
    }
    reply.locks.push_back(lock_from(row).shown_to(viewer));
  }
  return reply;
}

void Locks::put(const Lock& lock) {
  database_.run(
      "INSERT OR REPLACE INTO locks(path, user, branch, reason, created, forced, copy, place)"
      " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      lock.path, lock.user, lock.branch, lock.reason, lock.created, lock.forced, lock.copy,
      lock.place);
  database_.run("UPDATE broken_locks SET relocked = 1 WHERE holder = ? AND path = ?", lock.user,
                lock.path);
}

void Locks::remove(std::string_view path) {
  database_.run("DELETE FROM locks WHERE path = ?", path);
}

std::vector<std::string> Locks::branches() {
  return database_.select<std::string>("SELECT DISTINCT branch FROM locks").all();
}

void Locks::record_broken(const Lock& lock, const std::string& breaker, const std::string& reason) {
  database_.run(
      "INSERT OR REPLACE INTO broken_locks(holder, path, breaker, reason, time)"
      " VALUES ( ?, ?, ?, ?, ?)",
      lock.user, lock.path, breaker, reason, now_seconds());
}

std::vector<api::BrokenLock> Locks::broken(const std::string& holder, const api::Open& request) {
  return select_notices(
      database_,
      "SELECT number, path, breaker, reason, time FROM broken_locks"
      " WHERE holder = ?1 AND (number > ?2 OR ?3 > 0 AND time > ?3) AND time > ?4 AND NOT relocked"
      " AND sees(path) ORDER BY number LIMIT ?5",
      holder, request.told, request.told_time, oldest_notice(), api::kPageItems);
}

std::optional<std::string> Locks::breaker(const std::string& holder, std::string_view path) {
  return database_.text(
      "SELECT breaker FROM broken_locks WHERE holder = ? AND path = ? AND time > ? AND NOT "
      "relocked",
      holder, path, oldest_notice());
}

std::vector<api::BrokenLock> Locks::undismissed(const std::string& holder, std::string_view path) {
  return select_notices(database_,
                        "SELECT number, path, breaker, reason, time FROM broken_locks"
                        " WHERE holder = ? AND ? IN ('', path) AND NOT dismissed AND sees(path)"
                        " ORDER BY number DESC LIMIT ?",
                        holder, path, api::kPageItems);
}

void Locks::dismiss(const std::string& holder, const api::DismissBrokenLocks& request) {
  database_.run(
      "UPDATE broken_locks SET dismissed = 1 WHERE holder = ? AND ? IN ('', path) AND number <= ?",
      holder, request.path, request.up_to);
}

}  // namespace flr::server
