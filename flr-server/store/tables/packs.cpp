#include "flr-server/store/tables/packs.h"

namespace flr::server {

bool Packs::are_in_format() {
  constexpr std::uint64_t kFirstFormat = 7;
  are_in_format_ = are_in_format_ || database_.number("PRAGMA user_version") >= kFirstFormat;
  return are_in_format_;
}

std::optional<PackRange> Packs::range_of(std::uint64_t object) {
  if (!are_in_format()) {
    return std::nullopt;
  }
  const auto row = database_.select_one<std::string, std::uint64_t, std::uint64_t>(
      "SELECT p.name, o.start, o.length FROM packed o JOIN packs p ON p.number = o.pack WHERE "
      "o.object = ?",
      object);
  return row ? std::optional(std::make_from_tuple<PackRange>(*row)) : std::nullopt;
}

std::optional<Pack> Packs::next_after(std::uint64_t number, bool has_gap) {
  if (!are_in_format()) {
    return std::nullopt;
  }
  const auto row = database_.select_one<std::uint64_t, std::string, std::uint64_t, std::string>(
      "SELECT number, name, size, hash FROM packs WHERE number > ? AND has_gap >= ? ORDER BY "
      "number LIMIT 1",
      number, has_gap);
  return row ? std::optional(std::make_from_tuple<Pack>(*row)) : std::nullopt;
}

bool Packs::contains(std::string_view name) {
  return are_in_format() && database_.exists("SELECT 1 FROM packs WHERE name = ?", name);
}

std::vector<PackedObject> Packs::objects_in(std::uint64_t pack) {
  std::vector<PackedObject> objects;
  for (const auto& row : database_.select<std::uint64_t, std::uint64_t, std::uint64_t>(
           "SELECT object, start, length FROM packed WHERE pack = ? ORDER BY object", pack)) {
    objects.push_back(std::make_from_tuple<PackedObject>(row));
  }
  return objects;
}

std::uint64_t Packs::last_number() {
  return are_in_format() ? database_.number("SELECT max(number) FROM packs").value_or(0) : 0;
}

void Packs::add(const Pack& pack, const std::vector<PackedObject>& objects) {
  std::uint64_t used = 0;
  for (const PackedObject& object : objects) {
    used += object.length;
  }
  database_.run("INSERT INTO packs(name, size, hash, has_gap) VALUES (?, ?, ?, ?)", pack.name,
                pack.size, sqlite::Blob{pack.hash}, used < pack.size);
  const std::uint64_t number = database_.last_row();
  for (const auto& [object, start, length] : objects) {
    database_.run("INSERT OR REPLACE INTO packed(object, pack, start, length) VALUES (?, ?, ?, ?)",
                  object, number, start, length);
  }
  set_fact("bytes", bytes() + pack.size);
  unmark_unwanted(pack.name);
}

void Packs::remove(const Pack& pack) {
  mark_unwanted(pack.name);
  database_.run("DELETE FROM packed WHERE pack = ?", pack.number);
  if (database_.run("DELETE FROM packs WHERE number = ?", pack.number) > 0) {
    set_fact("bytes", bytes() - std::min(bytes(), pack.size));
  }
}

void Packs::remove_object(std::uint64_t object) {
  if (const auto pack = database_.number("SELECT pack FROM packed WHERE object = ?", object)) {
    database_.run("UPDATE packs SET has_gap = 1 WHERE number = ?", *pack);
    database_.run("DELETE FROM packed WHERE object = ?", object);
  }
}

void Packs::mark_unwanted(std::string_view name) {
  database_.run("INSERT OR IGNORE INTO unwanted(name) VALUES (?)", name);
}

void Packs::unmark_unwanted(std::string_view name) {
  database_.run("DELETE FROM unwanted WHERE name = ?", name);
}

// A salvage may have mixed rows of different ages.
std::vector<std::string> Packs::unwanted() {
  return database_
      .select<std::string>(
          "SELECT name FROM unwanted WHERE name NOT IN (SELECT name FROM packs) ORDER BY name")
      .all();
}

std::optional<api::Place> Packs::wished_place() {
  const std::optional<std::uint64_t> place = fact("place");
  return place ? std::optional(static_cast<api::Place>(*place)) : std::nullopt;
}

std::optional<std::uint64_t> Packs::fact(std::string_view name) {
  return database_.number("SELECT value FROM packing WHERE name = ?", name);
}

void Packs::set_fact(std::string_view name, std::uint64_t value) {
  database_.run("INSERT OR REPLACE INTO packing(name, value) VALUES (?, ?)", name, value);
}

}  // namespace flr::server
