// Chunks, chunk lists and folder listings, addressed by their ids. docs/storage.md describes them.
// Owns the table `objects`; the bytes themselves are in a BlobStore.
//
// Invariants: a sound object decodes to bytes that hash to its id, and every object that it names
// is stored too. The base of a delta has a lower number, and is never purged or removed before it.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "flr-server/store/lens.h"
#include "flr-server/store/tables/blob_store.h"
#include "lib/api/object_calls.h"
#include "lib/base/error.h"
#include "lib/content/chunk_list.h"
#include "lib/content/tree.h"
#include "lib/sqlite/database.h"

namespace flr::server {

// The numbers of these two enums are part of the storage format.
enum class Encoding { kRaw = 0, kZstd = 1, kDelta = 2 };
enum class ObjectState { kSound = 0, kDamaged = 1, kPurged = 2 };

// A row of the table `objects`.
struct ObjectRow {
  std::uint64_t number;
  Id id;
  std::uint64_t size;  // When decoded.
  Encoding encoding;
  std::uint64_t base;   // The number of a delta's base, or 0.
  std::uint64_t depth;  // The number of deltas between it and a whole object.
  ObjectState state;
  std::int64_t since;  // When it was stored, or purged.
};

// An object that has been checked and encoded, ready to insert.
struct PreparedObject {
  api::Object whole;
  Id base;            // Set only if a delta against this object is smaller than `whole`.
  std::string delta;  // That delta.
  std::uint64_t depth = 0;
  ChunkList pieces;    // Empty unless the object is a chunk list.
  bool heals = false;  // It is a chunk that is stored already, but unreadable.

  [[nodiscard]] const std::string& stored_bytes() const { return base ? delta : whole.data; }
};

// The error for an object that is not stored.
Error absent_object(const Id& id);

class ObjectStore : public TreeSource {
 public:
  // While `lens` is set, tree() also knows the listings that it has filtered. Objects are not
  // hidden here, so check an id that a caller names with is_visible_object().
  ObjectStore(sqlite::Database& database, BlobStore& blobs, Lens* const& lens)
      : database_(database), blobs_(blobs), lens_(lens) {}

  // The store caches the decoded bases of recent deltas. Destroying a CacheScope clears that cache,
  // so that it cannot hide damage on the disk from later calls. Hold one for each transaction.
  class CacheScope {
   public:
    explicit CacheScope(ObjectStore& store) : store_(store) {}
    ~CacheScope() {
      store_.clear_cache();
      store_.blobs_.fetched.clear();
    }

   private:
    ObjectStore& store_;
  };

  // ---- Reading, in object_store.cpp.

  // These two look an object up by its id or its number, whatever its state.
  std::optional<ObjectRow> find(const Id& id);
  std::optional<ObjectRow> at(std::uint64_t number);
  // The highest object number so far. Numbers are never used twice.
  std::uint64_t newest();

  // Whether it is stored, and not known to be damaged or purged.
  bool contains(const Id& id);
  // Whether it was stored once, and its content has been purged since.
  bool is_purged(const Id& id);
  // Like find(), but also returns nullopt for a purged object.
  std::optional<ObjectRow> find_unpurged(const Id& id);
  // The same, but throws kNotFound or kPurged.
  ObjectRow get_unpurged(const Id& id);
  // Throws kNotFound unless this chunk or list is stored, and covers exactly that many bytes.
  void require(const Piece& piece);

  // Returns the decoded bytes, checked against the id. Throws kNotFound, kPurged or kCorrupt.
  std::string read(const Id& id);
  std::string read(const ObjectRow& row);
  // Adds the parts of packs that reading the object needs, and returns their size.
  std::uint64_t add_ranges(ObjectRow row, std::vector<PackRange>& ranges);
  // Whether read() would succeed without a cache. The object must not be purged.
  bool is_readable(const ObjectRow& row);
  // Returns the object for sending. Unless it is a delta or known to be damaged, that is its stored
  // bytes, neither decoded nor checked: the receiver checks them.
  api::Object read_packed(const ObjectRow& row);
  // The same for an object that is stored as a delta, but as a delta of `previous`. It is
  // returned whole only if `previous` is damaged.
  api::Object read_as_delta(const ObjectRow& row, const ObjectRow& previous);

  // ---- Writing, in object_writing.cpp.

  // The slow half of storing, which needs no write transaction: it decodes each object, checks its
  // hash, and tries a delta. Insert the results in order, since one may be the base of a later one.
  std::vector<PreparedObject> prepare(std::vector<api::Object> uploads);
  // The same for a folder listing that the server built. `previous` is the folder's earlier
  // version, to try a delta against.
  PreparedObject prepare_tree(const Id& id, const std::string& bytes, const Id& previous);
  // The quick half of storing, which needs a write transaction. An object that is already stored is
  // replaced only if it is damaged or purged.
  void insert(const PreparedObject& object);
  // The same, except that if it returns a number, the caller must store the object's
  // stored_bytes() under that.
  std::optional<std::uint64_t> insert_row(const PreparedObject& object);

  void set_state(std::uint64_t number, ObjectState state);
  // Stores a delta anew, so that it no longer needs its base. It becomes a delta of the object
  // `instead` if that is whole, older and similar, and otherwise whole itself.
  void store_without_base(const ObjectRow& row, std::uint64_t instead = 0);
  // These two delete an object's bytes, so no delta may still have it as its base. purge() keeps
  // the row, to tell readers what happened.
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

  // Returns nullopt if the object is missing or damaged, or its chain of deltas is at the limit.
  std::optional<Base> base_for_delta(const Id& id);
  void remember_as_base(const PreparedObject& object, std::string_view bytes);
  bool is_known_to_be_unreadable(const Id& id);
  void try_delta(PreparedObject& object, std::string_view bytes);
  void try_delta_beside_previous(PreparedObject& object, std::string_view bytes);
  void replace(std::uint64_t number, const api::Object& whole);

  sqlite::Database& database_;
  BlobStore& blobs_;
  Lens* const& lens_;
  // Objects that were prepared and perhaps not inserted yet, as bases for later ones.
  std::unordered_map<Id, Base> prepared_bases_;
  // Stored objects by number. They are not checked against their ids.
  std::unordered_map<std::uint64_t, std::string> decoded_bases_;
  std::size_t cached_bytes_ = 0;
};

}  // namespace flr::server
