#include "flr-server/store/tables/shelves.h"

#include <fmt/core.h>

namespace flr::server {

std::vector<api::ShelfInfo> Shelves::list() {
  auto rows = database_.select<std::string, std::string, std::string, std::uint64_t, std::string,
                               std::int64_t, std::uint64_t, std::uint64_t>(
      "SELECT name, user, branch, revision, message, created, files, number FROM shelves"
      " WHERE files = 0 OR EXISTS (SELECT 1 FROM shelved WHERE shelf = number AND sees(path))"
      " ORDER BY number DESC");
  std::vector<api::ShelfInfo> shelves;
  for (const auto& [name, user, branch, revision, message, created, files, number] : rows) {
    shelves.push_back({name, user, branch, revision, message, created, files, number});
  }
  return shelves;
}

std::uint64_t Shelves::count() {
  return database_.number("SELECT count(*) FROM shelves").value();
}

bool Shelves::exists(std::uint64_t number) {
  return database_.exists(
      "SELECT 1 FROM shelves WHERE number = ?"
      " AND (files = 0 OR EXISTS (SELECT 1 FROM shelved WHERE shelf = number AND sees(path)))",
      number);
}

std::uint64_t Shelves::newest() {
  return database_.number("SELECT seq FROM sqlite_sequence WHERE name = 'shelves'").value_or(0);
}

std::optional<std::string> Shelves::owner(std::string_view name) {
  return database_.text("SELECT user FROM shelves WHERE name = ?", name);
}

std::string Shelves::unused_name() {
  for (std::uint64_t number = newest() + 1;; ++number) {
    if (std::string name = fmt::format("shelf-{}", number); !owner(name)) {
      return name;
    }
  }
}

std::optional<std::uint64_t> Shelves::next_number(std::uint64_t number) {
  return database_.number("SELECT min(number) FROM shelves WHERE number > ?", number);
}

api::ReadShelf::Reply Shelves::page_of_changes(const api::ReadShelf& request) {
  auto rows =
      database_.select<std::string, std::optional<Entry>, std::optional<Entry>, std::string>(
          "SELECT path, before, after, iif(sees(source), source, '') FROM shelved"
          " WHERE shelf = ? AND path > ? AND sees(path) ORDER BY path",
          request.number, request.after);
  api::ReadShelf::Reply reply;
  for (auto [path, before, after, source] : rows) {
    if (reply.changes.size() == api::kPageItems) {
      reply.more = true;
      break;
    }
    reply.changes.push_back({std::move(path), before, after, std::move(source)});
  }
  return reply;
}

sqlite::TypedRows<std::optional<Entry>, std::optional<Entry>> Shelves::versions_on(
    std::uint64_t number) {
  return database_.select<std::optional<Entry>, std::optional<Entry>>(
      "SELECT before, after FROM shelved WHERE shelf = ? AND sees(path)", number);
}

sqlite::TypedRows<std::string, std::string, std::optional<Entry>> Shelves::all_new_versions() {
  return database_.select<std::string, std::string, std::optional<Entry>>(
      "SELECT name, path, after FROM shelved JOIN shelves ON shelf = number WHERE after NOTNULL");
}

std::uint64_t Shelves::add(const api::ShelfInfo& shelf, const std::vector<Change>& changes) {
  database_.run(
      "INSERT INTO shelves(name, user, branch, revision, message, created, files)"
      " VALUES (?, ?, ?, ?, ?, ?, ?)",
      shelf.name, shelf.user, shelf.branch, shelf.revision, shelf.message, shelf.created,
      shelf.files);
  const std::uint64_t number = database_.last_row();
  for (const Change& change : changes) {
    database_.run("INSERT INTO shelved(shelf, path, before, after, source) VALUES (?, ?, ?, ?, ?)",
                  number, change.path, change.before, change.after, change.from);
  }
  return number;
}

void Shelves::remove(std::string_view name) {
  database_.run(
      "DELETE FROM shelved WHERE shelf = (SELECT number FROM shelves WHERE name = ?) AND "
      "sees(path)",
      name);
  database_.run(
      "UPDATE shelves SET files = (SELECT count(*) FROM shelved WHERE shelf = number) WHERE name = "
      "?",
      name);
  database_.run("DELETE FROM shelves WHERE name = ? AND files = 0", name);
}

}  // namespace flr::server
