#include "flr-client/workcopy/originals.h"

#include <array>

#include "lib/base/error.h"
#include "lib/os/paths.h"
#include "lib/sqlite/rows.h"

namespace flr::client {
namespace {

constexpr const char* kOriginalsFormat1 = R"sql(
CREATE TABLE objects(
  id BLOB NOT NULL UNIQUE,
  size INTEGER NOT NULL,
  compressed INTEGER NOT NULL,
  data BLOB NOT NULL
) STRICT;

-- One row, once there was a trim: the pages in use after it.
CREATE TABLE trimmed(pages INTEGER NOT NULL) STRICT;
)sql";

constexpr std::array kOriginalsSteps = {kOriginalsFormat1};
const sqlite::Schema kOriginalsSchema{"a working copy's originals", 0x464c524f /* "FLRO" */,
                                      kOriginalsSteps};

std::uint64_t pages_in_use(sqlite::Database& database) {
  return database.number("PRAGMA page_count").value() -
         database.number("PRAGMA freelist_count").value();
}

void note_trimmed(sqlite::Database& database) {
  database.run("INSERT OR REPLACE INTO trimmed(rowid, pages) VALUES (1, ?)",
               pages_in_use(database));
}

}  // namespace

void Originals::use(const std::function<void(sqlite::Database&)>& work) {
  const std::lock_guard lock(mutex_);
  try {
    if (!database_) {
      database_.emplace(path_, sqlite::Database::Access::kCreate);
      database_->execute(
          "PRAGMA page_size = 16384; PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY");
      database_->migrate(kOriginalsSchema);
    }
    work(*database_);
  } catch (const Error& error) {
    database_.reset();
    if (error.code() == Code::kCorrupt) {
      remove_file(path_);
    }
  }
}

std::optional<std::string> Originals::find(const Id& id) {
  std::optional<std::string> bytes;
  use([&](sqlite::Database& database) {
    auto row = database.select_one<std::uint64_t, bool, std::string>(
        "SELECT size, compressed, data FROM objects WHERE id = ?", id);
    if (row) {
      auto& [size, compressed, data] = *row;
      bytes = api::unpack_object({id, size, compressed, std::move(data)});
    }
  });
  return bytes;
}

void Originals::add(std::span<const api::Object> objects) {
  if (objects.empty()) {
    return;
  }
  use([&](sqlite::Database& database) {
    sqlite::Transaction transaction(database);
    for (const api::Object& object : objects) {
      database.run("INSERT OR IGNORE INTO objects(id, size, compressed, data) VALUES (?, ?, ?, ?)",
                   object.id, object.size, object.compressed, sqlite::Blob{object.data});
    }
    transaction.commit();
  });
}

std::optional<ChunkList> Originals::chunks_of(const Entry& file,
                                              std::unordered_map<Id, std::string>* lists) {
  try {
    return flatten(file.piece(), [&](const Id& id) {
      std::string bytes = find(id).value();
      if (lists != nullptr) {
        lists->emplace(id, bytes);
      }
      return bytes;
    });
  } catch (const std::bad_optional_access&) {
    return std::nullopt;
  }
}

bool Originals::is_filled() {
  // One that cannot be used cannot be filled either.
  bool has_note = true;
  use([&](sqlite::Database& database) {
    has_note = database.number("SELECT 1 FROM trimmed").has_value();
  });
  return has_note && path_exists(path_);
}

void Originals::note_filled() {
  use(note_trimmed);
}

void Originals::trim(const std::function<std::vector<Entry>()>& in_use) {
  constexpr std::uint64_t kSparePages = 512;
  bool has_doubled = false;
  use([&](sqlite::Database& database) {
    const auto before = database.number("SELECT pages FROM trimmed");
    has_doubled = before && pages_in_use(database) > *before * 2 + kSparePages;
  });
  if (!has_doubled) {
    return;
  }

  const std::vector<Entry> files = in_use();
  std::unordered_map<Id, std::string> needed(files.size());
  for (const Entry& file : files) {
    chunks_of(file, &needed);
    needed.try_emplace(file.id);
  }
  use([&](sqlite::Database& database) {
    sqlite::Transaction transaction(database);
    for (const auto& [rowid, id] :
         database.select<std::int64_t, Id>("SELECT rowid, id FROM objects")) {
      if (!needed.contains(id)) {
        database.run("DELETE FROM objects WHERE rowid = ?", rowid);
      }
    }
    note_trimmed(database);
    transaction.commit();
  });
}

}  // namespace flr::client
