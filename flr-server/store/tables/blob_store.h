// Holds the encoded bytes of objects under their numbers, without interpreting them. They lie in
// the collection's own file, or in a pack. Owns the table `blobs`. Threads: one at a time.
#pragma once

#include <optional>
#include <string>

#include "flr-server/storage/storage.h"
#include "flr-server/store/tables/packs.h"
#include "lib/sqlite/database.h"

namespace flr::server {

class BlobStore {
 public:
  BlobStore(sqlite::Database& database, Packs& packs, Storage& storage)
      : database_(database), packs_(packs), storage_(storage) {}

  // For a key that has never been used.
  void add(std::uint64_t key, std::string_view bytes);
  void replace(std::uint64_t key, std::string_view bytes);
  void remove(std::uint64_t key);

  // For bytes in a pack that are not in `fetched`, this waits for the storage.
  std::optional<std::string> get(std::uint64_t key);
  // The number of stored bytes, or 0 if the key is absent.
  std::uint64_t size(std::uint64_t key);
  // Where the bytes are, unless they are in the collection's file.
  std::optional<PackRange> range_of(std::uint64_t key) { return packs_.range_of(key); }

  // The sound chunks in the collection's file whose keys are in (after, last], with at least that
  // many bytes, as rows of (key, bytes).
  sqlite::TypedRows<std::uint64_t, std::string_view> chunks_between(std::uint64_t after,
                                                                    std::uint64_t last,
                                                                    std::uint64_t min_bytes);
  // Removes the key from the collection's file, if it still has exactly these bytes there.
  bool remove_if_equal(std::uint64_t key, std::string_view bytes);

  // Bytes that were read ahead, outside of the transaction. ObjectStore::CacheScope drops them.
  PackedBytes fetched;
  Storage::Cached cached = Storage::Cached::kYes;

 private:
  sqlite::Database& database_;
  Packs& packs_;
  Storage& storage_;
};

}  // namespace flr::server
