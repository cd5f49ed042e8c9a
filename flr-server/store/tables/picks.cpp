#include "flr-server/store/tables/picks.h"

namespace flr::server {

void Picks::add(std::uint64_t revision, std::string_view path, const Entry& version) {
  database_.run("INSERT OR IGNORE INTO picks(path, revision, version) VALUES (?, ?, ?)", path,
                revision, version);
}

sqlite::TypedRows<std::uint64_t> Picks::revisions_made_from(std::string_view path,
                                                            const Entry& version) {
  return database_.select<std::uint64_t>(
      "SELECT revision FROM picks WHERE path = ? AND version = ? AND sees(path)", path, version);
}

}  // namespace flr::server
