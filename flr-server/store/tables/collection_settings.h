// Facts about a collection as a whole. Owns the table `settings`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <string>
#include <string_view>

#include "lib/sqlite/database.h"

namespace flr::server {

class CollectionSettings {
 public:
  explicit CollectionSettings(sqlite::Database& database) : database_(database) {}

  // A random id, which tells this collection from any other that has had the same name.
  std::string uuid();

  std::string default_branch();
  void set_default_branch(std::string_view name);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
