#include "flr-server/store/tables/commit_keys.h"

namespace flr::server {

std::optional<std::uint64_t> CommitKeys::find(std::string_view key) {
  return database_.select_one<std::uint64_t>("SELECT revision FROM commit_keys WHERE key = ?",
                                             sqlite::Blob{key});
}

void CommitKeys::add(std::string_view key, std::uint64_t revision) {
  database_.run("INSERT INTO commit_keys(key, revision) VALUES (?, ?)", sqlite::Blob{key},
                revision);
}

void CommitKeys::cancel(std::string_view key) {
  database_.run("INSERT OR IGNORE INTO commit_keys(key, revision) VALUES (?, NULL)",
                sqlite::Blob{key});
}

}  // namespace flr::server
