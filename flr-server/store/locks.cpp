#include "flr-server/store/locks.h"

#include <fmt/core.h>

#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

// From `SELECT * FROM locks`.
Lock lock_at(const sqlite::Rows& row) {
  return {{row.text(0), row.text(1), row.text(2), row.text(3), row.integer(4), row.text(6),
           row.text(7)},
          row.flag(5)};
}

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
  auto row = database_.query("SELECT * FROM locks WHERE path = ?", path);
  return row.next() ? std::optional(lock_at(row)) : std::nullopt;
}

api::ListLocks::Reply Locks::page(const api::ListLocks& request, const std::string& viewer) {
  api::ListLocks::Reply reply;
  auto rows = database_.query(
      "SELECT * FROM locks WHERE path > ?1 AND path >= ?2 AND (?2 = '' OR path = ?2"
      " OR path > ?2 || '/' AND path < ?2 || '0') ORDER BY path",
      request.after, request.path);
  while ((reply.more = rows.next()) && reply.locks.size() < api::kPageItems) {
    reply.locks.push_back(lock_at(rows).shown_to(viewer));
  }
  return reply;
}

void Locks::put(const Lock& lock) {
  database_.run("INSERT OR REPLACE INTO locks VALUES (?, ?, ?, ?, ?, ?, ?, ?)", lock.path,
                lock.user, lock.branch, lock.reason, lock.created, lock.forced, lock.copy,
                lock.place);
  database_.run("DELETE FROM broken_locks WHERE holder = ? AND path = ?", lock.user, lock.path);
}

void Locks::remove(std::string_view path) {
  database_.run("DELETE FROM locks WHERE path = ?", path);
}

std::vector<std::string> Locks::branches() {
  std::vector<std::string> names;
  for (auto rows = database_.query("SELECT DISTINCT branch FROM locks"); rows.next();) {
    names.push_back(rows.text(0));
  }
  return names;
}

void Locks::note_broken(const Lock& lock, const std::string& breaker, const std::string& reason) {
  database_.run("INSERT OR REPLACE INTO broken_locks VALUES (NULL, ?, ?, ?, ?, ?)", lock.user,
                lock.path, breaker, reason, now_seconds());
}

std::vector<api::BrokenLock> Locks::broken(const std::string& holder, const api::Open& heard) {
  std::vector<api::BrokenLock> notices;
  auto rows = database_.query(
      "SELECT number, path, breaker, reason, time FROM broken_locks"
      " WHERE holder = ?1 AND (number > ?2 OR ?3 > 0 AND time > ?3) AND time > ?4"
      " ORDER BY number LIMIT ?5",
      holder, heard.told, heard.told_time, oldest_notice(), api::kPageItems);
  while (rows.next()) {
    notices.push_back({rows.number(0), rows.text(1), rows.text(2), rows.text(3), rows.integer(4)});
  }
  return notices;
}

std::optional<std::string> Locks::breaker(const std::string& holder, std::string_view path) {
  return database_.text(
      "SELECT breaker FROM broken_locks WHERE holder = ? AND path = ? AND time > ?", holder, path,
      oldest_notice());
}

}  // namespace flr::server
