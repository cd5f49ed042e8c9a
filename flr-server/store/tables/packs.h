// Which packs a collection has, and where in them each object lies. Owns the tables `packs`,
// `packed`, `unwanted` and `packing`. A file of an older format has no packs.
//
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flr-server/storage/pack_store.h"
#include "lib/api/storage_calls.h"
#include "lib/sqlite/database.h"

namespace flr::server {

struct Pack {
  std::uint64_t number = 0;
  std::string name;
  std::uint64_t size = 0;
  std::string hash;  // The SHA-256 of all its bytes.
};

struct PackedObject {
  std::uint64_t object = 0;
  std::uint64_t start = 0;
  std::uint64_t length = 0;
};

class Packs {
 public:
  explicit Packs(sqlite::Database& database) : database_(database) {}

  [[nodiscard]] bool are_in_format();

  std::optional<PackRange> range_of(std::uint64_t object);
  // The first pack with a higher number. With `has_gap`, only one from which an object has gone.
  std::optional<Pack> next_after(std::uint64_t number, bool has_gap = false);
  bool contains(std::string_view name);
  std::vector<PackedObject> objects_in(std::uint64_t pack);
  std::uint64_t last_number();
  // The size of all packs together.
  std::uint64_t bytes() { return fact("bytes").value_or(0); }

  // These objects lie in the new pack from now on. If they do not fill it, it has a gap.
  void add(const Pack& pack, const std::vector<PackedObject>& objects);
  // Makes the pack unwanted, and forgets whatever still lies in it.
  void remove(const Pack& pack);
  void remove_object(std::uint64_t object);

  // Only an unwanted pack is ever deleted. So a database that has lost rows, or has been put back
  // to an older state, destroys nothing that it merely does not know. A pack is unwanted until
  // add() names it.
  void mark_unwanted(std::string_view name);
  void unmark_unwanted(std::string_view name);
  // Sorted.
  std::vector<std::string> unwanted();

  // Where an admin has last moved the content to.
  std::optional<api::Place> wished_place();
  void set_wished_place(api::Place place) { set_fact("place", static_cast<std::uint64_t>(place)); }
  // No object up to this number waits to be packed, unless it has been stored anew.
  std::uint64_t examined() { return fact("examined").value_or(0); }
  void set_examined(std::uint64_t object) { set_fact("examined", object); }
  // Changes a row, so that the transaction is really written.
  void count_tidying() { set_fact("tidyings", fact("tidyings").value_or(0) + 1); }

 private:
  std::optional<std::uint64_t> fact(std::string_view name);
  void set_fact(std::string_view name, std::uint64_t value);

  sqlite::Database& database_;
  bool are_in_format_ = false;
};

}  // namespace flr::server
