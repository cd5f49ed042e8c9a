// Chunks, chunk lists and folder listings, addressed by their ids.
//
// Invariants: a stored object decodes to bytes that hash to its id, and everything that it names
// is stored too. Threads: one at a time, like the connection that it borrows.
#pragma once

#include <unordered_map>
#include "flr-server/store/blob_store.h"
#include "lib/api/object_calls.h"
#include "lib/content/tree.h"

namespace flr::server {

// Part of the storage format.
enum class Encoding { kRaw = 0, kZstd = 1, kDelta = 2 };

// An object that has been checked and encoded, ready to insert.
struct PreparedObject {
  Id id;
  std::uint64_t size = 0;
  Encoding encoding = Encoding::kRaw;
  std::string data;
  Id base;  // Of a delta.
  std::uint64_t depth = 0;
  ChunkList pieces;  // Of a list.
};

class ObjectStore : public TreeSource {
 public:
  ObjectStore(sqlite::Database& database, BlobStore& blobs) : database_(database), blobs_(blobs) {}

  // While one lasts, what was just prepared can be the base of a delta without being read back.
  class Job {
   public:
    explicit Job(ObjectStore& store) : store_(store) {}
    ~Job() { store_.forget_fresh(); }

   private:
    ObjectStore& store_;
  };

  bool contains(const Id& id);
  // Throws kNotFound unless this chunk or list is stored, and covers exactly that many bytes.
  void require(const Piece& piece);

  // Checked against the id. Throws kNotFound or kCorrupt.
  std::string read(const Id& id);
  // As stored, where it can travel so. The receiver checks it.
  api::Object read_packed(const Id& id);

  // The slow half of storing, which needs no write transaction: decodes, rehashes, makes a delta.
  // They must be inserted in the same order.
  std::vector<PreparedObject> prepare(std::vector<api::Object> uploads);
  PreparedObject prepare_tree(const Id& id, const std::string& bytes, const Id& previous);
  // The quick half. Does nothing if the object is there already.
  void insert(const PreparedObject& object);

 private:
  struct Row {
    std::uint64_t number;
    std::uint64_t size;
    Encoding encoding;
    std::uint64_t base;
    std::uint64_t depth;
  };

  struct Base {
    std::string bytes;
    std::uint64_t depth;
  };

  static std::optional<Row> row_of(sqlite::Rows rows);
  std::optional<Row> find(const Id& id);
  Row get(const Id& id);
  std::string stored_bytes(const Row& row);
  std::string decode(const Row& row);
  // Nothing if a delta against it would be too slow to read, or unsafe.
  std::optional<Base> base_for_delta(const Id& id);
  void keep_fresh(const PreparedObject& object, std::string bytes);
  void forget_fresh();
  PreparedObject encode(api::Object whole, const std::string& bytes);
  std::shared_ptr<const Tree> load_tree(const Id& id) override;

  sqlite::Database& database_;
  BlobStore& blobs_;
  std::unordered_map<Id, Base> fresh_;
  std::size_t fresh_bytes_ = 0;
};

}  // namespace flr::server
