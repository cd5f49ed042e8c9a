// Uncommitted changes that users have parked on the server. A shelf's number is never used again,
// even if its name is. Rights and limits are for the caller to check.
// Owns the tables `shelves` and `shelved`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/api/shelf_calls.h"
#include "lib/content/entry.h"
#include "lib/sqlite/database.h"

namespace flr::server {

class Shelves {
 public:
  explicit Shelves(sqlite::Database& database) : database_(database) {}

  // Newest first. Through a lens, a shelf has only its visible changes, and one that has only
  // hidden ones is in neither this list nor exists(). Its name is still taken.
  std::vector<api::ShelfInfo> list();
  // The highest shelf number so far.
  std::uint64_t newest();
  std::uint64_t count();
  bool exists(std::uint64_t number);
  // Returns the user who made the shelf, or nullopt if no shelf has that name.
  std::optional<std::string> owner(std::string_view name);
  // Returns a free name of the form "shelf-N".
  std::string unused_name();
  // The lowest shelf number above `number`, or nullopt if there is none.
  std::optional<std::uint64_t> next_number(std::uint64_t number);

  // One page of a shelf's changes, in byte order of their paths.
  api::ReadShelf::Reply page_of_changes(const api::ReadShelf& request);
  // Rows of (old version, new version), for each change on the shelf.
  sqlite::TypedRows<std::optional<Entry>, std::optional<Entry>> versions_on(std::uint64_t number);
  // Rows of (shelf name, path, new version), for each added or edited file on any shelf.
  sqlite::TypedRows<std::string, std::string, std::optional<Entry>> all_new_versions();

  // The name must be free. Ignores `shelf.number`, and returns the new shelf's.
  std::uint64_t add(const api::ShelfInfo& shelf, const std::vector<Change>& changes);
  // Removes the shelf and its changes, if it exists. Hidden changes stay, and keep it in being.
  void remove(std::string_view name);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
