#include "flr-server/store/tables/object_store.h"

#include "lib/base/at_exit.h"
#include "lib/base/error.h"
#include "lib/base/lru_cache.h"
#include "lib/content/compress.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

Error damaged_object(const std::string& cause) {
  return {Code::kCorrupt, "stored content is damaged", cause, Details{Reason::kDamagedOnServer}};
}

Error purged_object(const ObjectRow& row) {
  return {Code::kPurged, "that version's content was purged on " + iso_date(row.since), "",
          "its history is still there; use another version, or ask an admin for a backup"};
}

// The two caches of parsed folder listings are shared by all collections. That leaks nothing,
// because only ids from a collection's own revisions are looked up.
LruCache<Id, Tree>& tree_cache() {
  static LruCache<Id, Tree> cache(32 << 20);
  return cache;
}

// A merge looks each path up in the listings of both sides and of the bases, in turn. So this holds
// four of the largest, or each look-up would evict the listing that the next one needs.
constexpr std::size_t kLargeTreeMemory = 1 << 20;
LruCache<Id, Tree>& large_tree_cache() {
  static LruCache<Id, Tree> cache(96 << 20);
  return cache;
}

// Runs a query for the columns of ObjectRow, in the order of its members.
template <typename Key>
std::optional<ObjectRow> select_object(sqlite::Database& database, const char* sql,
                                       const Key& key) {
  const auto row = database.select_one<std::uint64_t, Id, std::uint64_t, Encoding, std::uint64_t,
                                       std::uint64_t, ObjectState, std::int64_t>(sql, key);
  if (!row) {
    return std::nullopt;
  }
  const auto& [number, id, size, encoding, base, depth, state, since] = *row;
  return ObjectRow{number, id, size, encoding, base, depth, state, since};
}

}  // namespace

Error absent_object(const Id& id) {
  return {Code::kNotFound, "the server lacks the content " + id.hex(), "",
          "send it first; running the command again does that"};
}

std::optional<ObjectRow> ObjectStore::find(const Id& id) {
  std::optional<ObjectRow> row = select_object(
      database_,
      "SELECT number, id, size, encoding, base, depth, state, since FROM objects WHERE id = ?", id);
  // Bytes are checked against the id that was asked for, even if the row's own is damaged.
  if (row) {
    row->id = id;
  }
  return row;
}

std::optional<ObjectRow> ObjectStore::at(std::uint64_t number) {
  return select_object(
      database_,
      "SELECT number, id, size, encoding, base, depth, state, since FROM objects WHERE number = ?",
      number);
}

std::uint64_t ObjectStore::newest() {
  return database_.number("SELECT seq FROM sqlite_sequence WHERE name = 'objects'").value_or(0);
}

ObjectRow ObjectStore::get(const Id& id) {
  const std::optional<ObjectRow> row = find(id);
  if (!row) {
    throw absent_object(id);
  }
  return *row;
}

bool ObjectStore::contains(const Id& id) {
  return database_.exists("SELECT 1 FROM objects WHERE id = ? AND state = ?", id,
                          ObjectState::kSound);
}

bool ObjectStore::is_purged(const Id& id) {
  const std::optional<ObjectRow> row = find(id);
  return row && row->state == ObjectState::kPurged;
}

std::optional<ObjectRow> ObjectStore::find_unpurged(const Id& id) {
  const std::optional<ObjectRow> row = find(id);
  return row && row->state != ObjectState::kPurged ? row : std::nullopt;
}

ObjectRow ObjectStore::get_unpurged(const Id& id) {
  const ObjectRow row = get(id);
  if (row.state == ObjectState::kPurged) {
    throw purged_object(row);
  }
  return row;
}

void ObjectStore::require(const Piece& piece) {
  const auto covered =
      database_.number("SELECT coalesce(span, size) FROM objects WHERE id = ? AND state != ?",
                       piece.id, ObjectState::kPurged);
  if (covered != piece.size) {
    throw absent_object(piece.id);
  }
}

std::string ObjectStore::stored_bytes(const ObjectRow& row) {
  if (row.state == ObjectState::kPurged) {
    throw purged_object(row);
  }
  std::optional<std::string> bytes = blobs_.get(row.number);
  if (!bytes || row.size > kMaxTreeBytes) {
    throw damaged_object("an object's bytes are missing");
  }
  return std::move(*bytes);
}

const std::string& ObjectStore::decode_base_of(const ObjectRow& delta) {
  if (const auto known = decoded_bases_.find(delta.base); known != decoded_bases_.end()) {
    return known->second;
  }
  // Each step down the chain must lower the depth, so that damage cannot make it endless.
  const std::optional<ObjectRow> base = at(delta.base);
  if (!base || base->depth >= delta.depth || base->state == ObjectState::kPurged) {
    throw damaged_object("the base of a delta is missing");
  }
  std::string bytes = decode(*base);
  make_room_in_cache(bytes.size());
  return decoded_bases_[delta.base] = std::move(bytes);
}

std::string ObjectStore::decode(const ObjectRow& row) {
  std::string stored = stored_bytes(row);
  if (row.encoding == Encoding::kRaw) {
    return stored;
  }
  const std::string_view base =
      row.encoding == Encoding::kDelta ? decode_base_of(row) : std::string_view();
  try {
    return decompress(stored, row.size, base);
  } catch (const Error&) {
    throw damaged_object("the bytes of " + row.id.hex() + " cannot be decompressed");
  }
}

std::string ObjectStore::read(const Id& id) {
  return read(get(id));
}

std::string ObjectStore::read(const ObjectRow& row) {
  std::string bytes = decode(row);
  if (bytes.size() != row.size || Id::of(row.id.kind(), bytes) != row.id) {
    throw damaged_object("the bytes of " + row.id.hex() + " do not match their id");
  }
  return bytes;
}

std::uint64_t ObjectStore::add_ranges(ObjectRow row, std::vector<PackRange>& ranges) {
  std::uint64_t bytes = 0;
  while (true) {
    if (std::optional<PackRange> range = blobs_.range_of(row.number)) {
      bytes += ranges.emplace_back(std::move(*range)).length;
    }
    const std::optional<ObjectRow> base =
        row.encoding == Encoding::kDelta ? at(row.base) : std::nullopt;
    if (!base || base->depth >= row.depth) {
      return bytes;
    }
    row = *base;
  }
}

bool ObjectStore::is_readable(const ObjectRow& row) {
  blobs_.cached = Storage::Cached::kNo;
  const AtExit afterwards([this] { blobs_.cached = Storage::Cached::kYes; });
  try {
    read(row);
    return true;
  } catch (const Error& error) {
    if (error.code() != Code::kCorrupt) {
      throw;
    }
    return false;
  }
}

api::Object ObjectStore::read_packed(const ObjectRow& row) {
  if (row.encoding == Encoding::kDelta || row.state != ObjectState::kSound) {
    return api::pack_object(row.id, read(row));
  }
  return {row.id, row.size, row.encoding == Encoding::kZstd, stored_bytes(row)};
}

api::Object ObjectStore::read_as_delta(const ObjectRow& row, const ObjectRow& previous) {
  api::Object delta{
      .id = row.id, .size = row.size, .previous = previous.id, .needs_previous = true};
  const std::string bytes = read(row);
  if (row.base == previous.number) {
    delta.data = stored_bytes(row);
    return delta;
  }
  try {
    delta.data = make_delta(bytes, read(previous));
  } catch (const Error& error) {
    // Damage in an old version must not keep the new one back.
    if (error.code() != Code::kCorrupt) {
      throw;
    }
    return api::pack_object(row.id, bytes);
  }
  return delta;
}

void ObjectStore::make_room_in_cache(std::size_t bytes) {
  constexpr std::size_t kMaxCachedBytes = 12 << 20;
  if (cached_bytes_ > kMaxCachedBytes) {
    clear_cache();
  }
  cached_bytes_ += bytes;
}

void ObjectStore::clear_cache() {
  if (std::exchange(cached_bytes_, 0) > 0) {
    prepared_bases_.clear();
    decoded_bases_.clear();
  }
}

std::shared_ptr<const Tree> ObjectStore::remember_tree(const Id& id, std::string_view bytes) {
  const auto tree = std::make_shared<Tree>(Tree::parse(bytes));
  tree->items.shrink_to_fit();
  const std::size_t memory = tree->memory();
  (memory < kLargeTreeMemory ? tree_cache() : large_tree_cache()).insert(id, tree, memory);
  return tree;
}

std::shared_ptr<const Tree> ObjectStore::load_tree(const Id& id) {
  if (auto filtered = lens_ != nullptr ? lens_->listing(*this, id) : nullptr) {
    return filtered;
  }
  if (std::shared_ptr<const Tree> tree = tree_cache().find(id)) {
    return tree;
  }
  if (std::shared_ptr<const Tree> tree = large_tree_cache().find(id)) {
    return tree;
  }
  return remember_tree(id, read(id));
}

}  // namespace flr::server
