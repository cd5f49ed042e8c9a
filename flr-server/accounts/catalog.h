// What is recorded about each collection outside of its own file. Owns the tables `collections` and
// `former_names`. Threads: any.
//
// A collection's file keeps the name that it was made with. So a rename is one transaction here,
// which neither a crash nor a running backup can tear apart from the rights that go by the name.
#pragma once

#include <string>
#include <vector>

#include "flr-server/accounts/accounts_file.h"

namespace flr::server {

// Where a renamed collection has kept the file NAME.db, a new one of that name gets NAME~2.db.
inline constexpr char kFileNumberMark = '~';

// The name under which the collection with these files was created.
inline std::string first_name_of(const std::string& file) {
  return file.substr(0, file.find(kFileNumberMark));
}

struct CatalogEntry {
  std::string file;  // The name of its files, without ".db".
  std::string name;
  bool is_archived = false;
  std::uint64_t quota = 0;    // In bytes, or 0 for none.
  std::int64_t erase_at = 0;  // Set while it is deleted.
  std::vector<std::string> former_names;
};

class Catalog {
 public:
  explicit Catalog(AccountsFile& file) : file_(file) {}

  std::vector<CatalogEntry> entries() { return read(file_.lock().database); }
  // The same from any connection. A file of an older format has no entries.
  static std::vector<CatalogEntry> read(sqlite::Database& database);

  // Stores an entry. If `old_name` differs, the roles, the limits of tokens and the audit log
  // follow.
  void put(const CatalogEntry& entry, const std::string& old_name);
  // Forgets the collection and its roles. A later one of its name inherits nothing.
  void remove(const CatalogEntry& entry);

 private:
  AccountsFile& file_;
};

}  // namespace flr::server
