// Holds the encoded bytes of objects under their numbers, without interpreting them. Another kind
// of storage, such as a bucket, would implement this interface.
// Threads: one at a time.
#pragma once

#include <optional>
#include <string>

#include "lib/sqlite/database.h"

namespace flr::server {

class BlobStore {
 public:
  virtual ~BlobStore() = default;

  // Replaces what `key` held. Durable no later than the transaction that it is called in.
  virtual void put(std::uint64_t key, std::string_view bytes) = 0;
  virtual std::optional<std::string> get(std::uint64_t key) = 0;
  // The number of stored bytes, or 0 if the key is absent.
  virtual std::uint64_t size(std::uint64_t key) = 0;
  // Takes effect no earlier than the transaction that it is called in.
  virtual void remove(std::uint64_t key) = 0;
};

// Keeps the bytes in the collection's own file. Owns the table `blobs`.
class SqliteBlobStore : public BlobStore {
 public:
  explicit SqliteBlobStore(sqlite::Database& database) : database_(database) {}

  void put(std::uint64_t key, std::string_view bytes) override {
    database_.run("INSERT OR REPLACE INTO blobs(object, data) VALUES (?, ?)", key,
                  sqlite::Blob{bytes});
  }

  std::optional<std::string> get(std::uint64_t key) override {
    return database_.text("SELECT data FROM blobs WHERE object = ?", key);
  }

  std::uint64_t size(std::uint64_t key) override {
    return database_.number("SELECT length(data) FROM blobs WHERE object = ?", key).value_or(0);
  }

  void remove(std::uint64_t key) override {
    database_.run("DELETE FROM blobs WHERE object = ?", key);
  }

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
