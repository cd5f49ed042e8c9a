#include "flr-server/store/tables/blob_store.h"

namespace flr::server {

void BlobStore::add(std::uint64_t key, std::string_view bytes) {
  database_.run("INSERT OR REPLACE INTO blobs(object, data) VALUES (?, ?)", key,
                sqlite::Blob{bytes});
}

void BlobStore::replace(std::uint64_t key, std::string_view bytes) {
  add(key, bytes);
  packs_.remove_object(key);
}

void BlobStore::remove(std::uint64_t key) {
  database_.run("DELETE FROM blobs WHERE object = ?", key);
  packs_.remove_object(key);
}

std::optional<std::string> BlobStore::get(std::uint64_t key) {
  if (auto bytes = database_.text("SELECT data FROM blobs WHERE object = ?", key)) {
    return bytes;
  }
  const std::optional<PackRange> range = range_of(key);
  if (!range) {
    return std::nullopt;
  }
  auto found = fetched.extract(*range);
  if (!found) {
    found = storage_.read({*range}, cached).extract(*range);
  }
  return found ? std::optional(std::move(found.mapped())) : std::nullopt;
}

std::uint64_t BlobStore::size(std::uint64_t key) {
  const auto own = database_.number("SELECT length(data) FROM blobs WHERE object = ?", key);
  return own ? *own : range_of(key).value_or(PackRange()).length;
}

sqlite::TypedRows<std::uint64_t, std::string_view> BlobStore::chunks_between(
    std::uint64_t after, std::uint64_t last, std::uint64_t min_bytes) {
  return database_.select<std::uint64_t, std::string_view>(
      "SELECT b.object, b.data FROM blobs b CROSS JOIN objects o ON o.number = b.object"
      " WHERE b.object > ? AND b.object <= ? AND length(b.data) >= max(1, ?)"
      " AND o.state = 0 AND substr(o.id, 1, 1) = x'01' ORDER BY b.object",
      after, last, min_bytes);
}

bool BlobStore::remove_if_equal(std::uint64_t key, std::string_view bytes) {
  return database_.run("DELETE FROM blobs WHERE object = ? AND data = ?", key,
                       sqlite::Blob{bytes}) > 0;
}

}  // namespace flr::server
