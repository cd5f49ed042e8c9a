#include "flr-server/store/tables/backouts.h"

namespace flr::server {

void Backouts::add(std::uint64_t revision, std::uint64_t undone) {
  database_.run("INSERT OR IGNORE INTO backouts(revision, undone) VALUES (?, ?)", revision, undone);
}

sqlite::TypedRows<std::uint64_t, std::uint64_t> Backouts::newer_than(std::uint64_t revision) {
  return database_.select<std::uint64_t, std::uint64_t>(
      "SELECT revision, undone FROM backouts WHERE revision > ?", revision);
}

sqlite::TypedRows<std::uint64_t> Backouts::of(std::uint64_t undone) {
  return database_.select<std::uint64_t>("SELECT revision FROM backouts WHERE undone = ?", undone);
}

}  // namespace flr::server
