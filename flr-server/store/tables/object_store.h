// Chunks, chunk lists and folder listings, addressed by their ids.
//
// Invariants: a sound object decodes to bytes that hash to its id, and everything that it names
// is stored too. The base of a delta has a lower number, and is never purged or removed first.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "flr-server/store/tables/blob_store.h"
#include "lib/api/object_calls.h"
#include "lib/content/chunk_list.h"
#include "lib/content/tree.h"
#include "lib/sqlite/database.h"

namespace flr::server {

// Both are part of the storage format.
enum class Encoding { kRaw = 0, kZstd = 1, kDelta = 2 };
enum class ObjectState { kSound = 0, kDamaged = 1, kPurged = 2 };

// schema.cpp explains the columns.
struct ObjectRow {
  std::uint64_t number;
  Id id;
  std::uint64_t size;
  Encoding encoding;
  std::uint64_t base;
  std::uint64_t depth;
  ObjectState state;
  std::int64_t since;
};

// An object that has been checked and encoded, ready to insert.
struct PreparedObject {
  api::Object whole;
  Id base;            // If a delta against this is smaller,
  std::string delta;  // here it is.
  std::uint64_t depth = 0;
  ChunkList pieces;  // Of a list.
};

class ObjectStore : public TreeSource {
 public:
  ObjectStore(sqlite::Database& database, BlobStore& blobs) : database_(database), blobs_(blobs) {}

  // While one lasts, recent bases of deltas are remembered instead of being decoded again. They are
  // kept no longer than that, or memory would hide damage on the disk.
  class CacheScope {
   public:
    explicit CacheScope(ObjectStore& store) : store_(store) {}
    ~CacheScope() { store_.clear_cache(); }

   private:
    ObjectStore& store_;
  };

  // ---- Reading, in object_store.cpp.

  std::optional<ObjectRow> find(const Id& id);
  std::optional<ObjectRow> at(std::uint64_t number);
  // The highest number. Numbers are never used twice.
  std::uint64_t newest();

  // Whether it is stored, and not known to be damaged or purged.
  bool contains(const Id& id);
  // Whether it was stored once, and its content has been purged since.
  bool is_purged(const Id& id);
  // Like find(), but also returns nullopt for a purged object.
  std::optional<ObjectRow> find_unpurged(const Id& id);
  // Throws kNotFound unless this chunk or list is stored, and covers exactly that many bytes.
  void require(const Piece& piece);

  // Checked against the id. Throws kNotFound, kPurged or kCorrupt.
  std::string read(const Id& id);
  std::string read(const ObjectRow& row);
  // Whether that would succeed. The object must not be purged.
  bool is_readable(const ObjectRow& row);
  // As stored, where it can travel so. The receiver checks it.
  api::Object read_packed(const Id& id);

  // ---- Writing, in object_writing.cpp.

  // The slow half of storing, which needs no write transaction: decodes, rehashes, makes a delta.
  // They must be inserted in the same order.
  std::vector<PreparedObject> prepare(std::vector<api::Object> uploads);
  PreparedObject prepare_tree(const Id& id, const std::string& bytes, const Id& previous);
  // The quick half. An object that is there already is replaced only if it is damaged or purged.
  void insert(const PreparedObject& object);

  void set_state(std::uint64_t number, ObjectState state);
  // Stores a delta anew, so that it needs no base.
  void store_without_delta(const ObjectRow& row);
  // No delta may rest on the object any more. Only a purged one keeps its row.
  void purge(std::uint64_t number);
  void remove(std::uint64_t number);

 private:
  struct Base {
    std::string bytes;
    std::uint64_t depth;
  };

  ObjectRow get(const Id& id);
  std::string stored_bytes(const ObjectRow& row);
  std::string decode(const ObjectRow& row);
  // Valid until the next call.
  const std::string& decode_base_of(const ObjectRow& delta);
  std::shared_ptr<const Tree> load_tree(const Id& id) override;
  static std::shared_ptr<const Tree> remember_tree(const Id& id, std::string_view bytes);
  void make_room_in_cache(std::size_t bytes);
  void clear_cache();

  // Nothing if a delta against it would be too slow to read, or unsafe.
  std::optional<Base> base_for_delta(const Id& id);
  void remember_as_base(const PreparedObject& object, std::string_view bytes);
  void try_delta(PreparedObject& object, std::string_view bytes);
  void replace(std::uint64_t number, const api::Object& whole);

  sqlite::Database& database_;
  BlobStore& blobs_;
  std::unordered_map<Id, Base> prepared_bases_;  // Prepared, and perhaps not inserted.
  std::unordered_map<std::uint64_t, std::string> decoded_bases_;  // Not checked against their ids.
  std::size_t cached_bytes_ = 0;
};

}  // namespace flr::server
