// Chunks, chunk lists and folder listings, addressed by their ids.
//
// Invariants: a stored object decodes to bytes that hash to its id, and everything that it names
// is stored too. Threads: one at a time, like the connection that it borrows.
#pragma once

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
  std::optional<std::uint64_t> base;
  std::uint64_t depth = 0;
  ChunkList pieces;  // Of a list.
};

class ObjectStore : public TreeSource {
 public:
  ObjectStore(sqlite::Database& database, BlobStore& blobs) : database_(database), blobs_(blobs) {}

  bool contains(const Id& id);
  // Throws kNotFound unless this chunk or list is stored, and covers exactly that many bytes.
  void require(const Piece& piece);

  // Checked against the id. Throws kNotFound or kCorrupt.
  std::string read(const Id& id);
  // As stored, where it can travel so. The receiver checks it.
  api::Object read_packed(const Id& id);

  // The slow half of storing, which needs no write transaction: decodes, rehashes, makes a delta.
  PreparedObject prepare(api::Object upload);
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

  static std::optional<Row> row_of(sqlite::Rows rows);
  std::optional<Row> find(const Id& id);
  Row get(const Id& id);
  std::string stored_bytes(const Row& row);
  std::string decode(const Row& row);
  PreparedObject encode(api::Object whole, const std::string& bytes);
  std::shared_ptr<const Tree> load_tree(const Id& id) override;

  sqlite::Database& database_;
  BlobStore& blobs_;
};

}  // namespace flr::server
