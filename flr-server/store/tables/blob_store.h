// Holds the stored bytes of objects, and knows nothing about them. This is all that another kind
// of store, such as a bucket, would have to provide.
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
  // 0 if it is absent.
  virtual std::uint64_t size(std::uint64_t key) = 0;
  // Takes effect no earlier than the transaction that it is called in.
  virtual void remove(std::uint64_t key) = 0;
};

// Keeps them in the collection's own file.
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
