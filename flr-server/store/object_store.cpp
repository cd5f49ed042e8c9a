#include "flr-server/store/object_store.h"

#include <unordered_set>
#include "lib/base/lru_cache.h"
#include "lib/content/compress.h"

namespace flr::server {
namespace {

// Reading an object decodes its whole chain of deltas, so both its length and its bytes are
// bounded.
constexpr std::uint64_t kMostDeltaDepth = 50;
constexpr std::uint64_t kMostChainBytes = 32 << 20;

Error damaged_object(const std::string& cause) {
  return {Code::kCorrupt, "stored content is damaged", cause,
          "ask the server's admin to restore the collection from a backup"};
}

Error absent_object(const Id& id) {
  return {Code::kNotFound, "the server lacks the content " + id.hex(), "",
          "send it first; running the command again does that"};
}

// Shared by all collections. Only ids from a collection's own revisions are ever looked up.
LruCache<Id, Tree>& tree_cache() {
  static LruCache<Id, Tree> cache(32 << 20);
  return cache;
}

}  // namespace

std::optional<ObjectStore::Row> ObjectStore::row_of(sqlite::Rows rows) {
  if (!rows.next()) {
    return std::nullopt;
  }
  return Row{rows.number(0), rows.number(1), static_cast<Encoding>(rows.integer(2)), rows.number(3),
             rows.number(4)};
}

std::optional<ObjectStore::Row> ObjectStore::find(const Id& id) {
  return row_of(
      database_.query("SELECT number, size, encoding, base, depth FROM objects WHERE id = ?", id));
}

ObjectStore::Row ObjectStore::get(const Id& id) {
  const std::optional<Row> row = find(id);
  if (!row) {
    throw absent_object(id);
  }
  return *row;
}

bool ObjectStore::contains(const Id& id) {
  return database_.number("SELECT 1 FROM objects WHERE id = ?", id).has_value();
}

void ObjectStore::require(const Piece& piece) {
  if (database_.number("SELECT coalesce(span, size) FROM objects WHERE id = ?", piece.id) !=
      piece.size) {
    throw absent_object(piece.id);
  }
}

std::string ObjectStore::stored_bytes(const Row& row) {
  std::optional<std::string> bytes = blobs_.get(row.number);
  if (!bytes || row.size > kMostTreeBytes) {
    throw damaged_object("an object's bytes are missing");
  }
  return std::move(*bytes);
}

std::string ObjectStore::decode(const Row& row) {
  std::string base;
  if (row.encoding == Encoding::kDelta) {
    // Each step down the chain must lower the depth, so that damage cannot make it endless.
    const auto base_row = row_of(database_.query(
        "SELECT number, size, encoding, base, depth FROM objects WHERE number = ?", row.base));
    if (!base_row || base_row->depth >= row.depth) {
      throw damaged_object("the base of a delta is missing");
    }
    base = decode(*base_row);
  }
  std::string stored = stored_bytes(row);
  return row.encoding == Encoding::kRaw ? stored : decompress(stored, row.size, base);
}

std::string ObjectStore::read(const Id& id) {
  std::string bytes = decode(get(id));
  if (Id::of(id.kind(), bytes) != id) {
    throw damaged_object("the bytes of " + id.hex() + " do not match their id");
  }
  return bytes;
}

api::Object ObjectStore::read_packed(const Id& id) {
  const Row row = get(id);
  if (row.encoding == Encoding::kDelta) {
    return api::pack_object(id, decode(row));
  }
  return {id, row.size, row.encoding == Encoding::kZstd, stored_bytes(row)};
}

std::vector<PreparedObject> ObjectStore::prepare(std::vector<api::Object> uploads) {
  std::unordered_set<Id> bases;
  for (const api::Object& upload : uploads) {
    bases.insert(upload.previous);
  }
  std::vector<PreparedObject> prepared;
  for (api::Object& upload : uploads) {
    const ObjectKind kind = upload.id.kind();
    if (kind != ObjectKind::kChunk && kind != ObjectKind::kList) {
      throw Error(Code::kInvalid, "only chunks and chunk lists can be sent");
    }
    std::string bytes = api::unpack_object(upload);
    if (upload.data.size() > bytes.size()) {
      upload.compressed = false;
      upload.data = bytes;
    }
    PreparedObject& object = prepared.emplace_back(encode(std::move(upload), bytes));
    if (kind == ObjectKind::kList) {
      object.pieces = parse_list(bytes);
    }
    if (bases.contains(object.id)) {
      keep_fresh(object, std::move(bytes));
    }
  }
  return prepared;
}

PreparedObject ObjectStore::prepare_tree(const Id& id, const std::string& bytes,
                                         const Id& previous) {
  // Distrust our own encoders: both forms must read back before anything is stored.
  const auto tree = std::make_shared<const Tree>(Tree::parse(bytes));
  api::Object whole = api::pack_object(id, bytes);
  if (whole.compressed && decompress(whole.data, bytes.size()) != bytes) {
    throw Error(Code::kFailed, "a folder listing did not survive compression");
  }
  whole.previous = previous;
  tree_cache().insert(id, tree, tree->memory());
  PreparedObject object = encode(std::move(whole), bytes);
  keep_fresh(object, bytes);
  return object;
}

void ObjectStore::keep_fresh(const PreparedObject& object, std::string bytes) {
  constexpr std::size_t kMostFreshBytes = 16 << 20;
  if (fresh_bytes_ > kMostFreshBytes) {
    forget_fresh();
  }
  // One that is stored already keeps the form that it has.
  if (!contains(object.id)) {
    fresh_bytes_ += bytes.size();
    fresh_.emplace(object.id, Base{std::move(bytes), object.depth});
  }
}

void ObjectStore::forget_fresh() {
  fresh_.clear();
  fresh_bytes_ = 0;
}

std::optional<ObjectStore::Base> ObjectStore::base_for_delta(const Id& id) {
  const auto has_room = [](std::uint64_t depth, std::uint64_t size) {
    return depth < kMostDeltaDepth && (depth + 1) * size <= kMostChainBytes;
  };
  if (const auto fresh = fresh_.find(id); fresh != fresh_.end()) {
    const Base& base = fresh->second;
    return has_room(base.depth, base.bytes.size()) ? std::optional(base) : std::nullopt;
  }
  const std::optional<Row> row = id ? find(id) : std::nullopt;
  if (!row || !has_room(row->depth, row->size)) {
    return std::nullopt;
  }
  try {
    return Base{read(id), row->depth};
  } catch (const Error& error) {
    // Damage in an old version must not spread to the new one, nor keep it out.
    if (error.code() != Code::kCorrupt && error.code() != Code::kPurged) {
      throw;
    }
    return std::nullopt;
  }
}

PreparedObject ObjectStore::encode(api::Object whole, const std::string& bytes) {
  PreparedObject object{whole.id, whole.size, whole.compressed ? Encoding::kZstd : Encoding::kRaw,
                        std::move(whole.data)};
  const std::optional<Base> base = base_for_delta(whole.previous);
  if (!base) {
    return object;
  }

  // A delta slows every later read, so it must save a tenth.
  std::string delta = make_delta(bytes, base->bytes);
  if (delta.size() * 10 < object.data.size() * 9 &&
      decompress(delta, object.size, base->bytes) == bytes) {
    object.encoding = Encoding::kDelta;
    object.data = std::move(delta);
    object.base = whole.previous;
    object.depth = base->depth + 1;
  }
  return object;
}

void ObjectStore::insert(const PreparedObject& object) {
  std::optional<std::uint64_t> span;
  for (const Piece& piece : object.pieces) {
    require(piece);
    span = span.value_or(0) + piece.size;
  }
  // Another upload may have stored the base since, at another depth.
  const std::optional<Row> base = object.base ? std::optional(get(object.base)) : std::nullopt;
  const auto added = database_.run(
      "INSERT OR IGNORE INTO objects(id, size, span, encoding, base, depth) VALUES (?, ?, ?, ?, ?, "
      "?)",
      object.id, object.size, span, object.encoding,
      base ? std::optional(base->number) : std::nullopt, base ? base->depth + 1 : 0);
  if (added > 0) {
    blobs_.put(database_.last_row(), object.data);
  }
}

std::shared_ptr<const Tree> ObjectStore::load_tree(const Id& id) {
  std::shared_ptr<const Tree> tree = tree_cache().find(id);
  if (!tree) {
    const std::string bytes = read(id);
    tree = std::make_shared<const Tree>(Tree::parse(bytes));
    tree_cache().insert(id, tree, tree->memory());
  }
  return tree;
}

}  // namespace flr::server
