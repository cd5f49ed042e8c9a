// The half of ObjectStore that encodes, inserts, replaces and drops.
#include <unordered_set>

#include "flr-server/store/tables/object_store.h"
#include "lib/base/error.h"
#include "lib/content/compress.h"
#include "lib/content/text_diff.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

// Reading an object decodes its whole chain of deltas, so both its length and its bytes are
// bounded.
constexpr std::uint64_t kMaxDeltaDepth = 50;
constexpr std::uint64_t kMaxChainBytes = 32 << 20;

// Binary content shares less with each save, and is large, so its chains are kept much shorter.
constexpr std::uint64_t kMaxBinaryDepth = 8;

// A delta slows every later read, so it must save a tenth.
bool is_worthwhile(const std::string& delta, const api::Object& whole) {
  return delta.size() * 10 < whole.data.size() * 9;
}

bool has_room_for_delta(std::uint64_t depth, std::uint64_t size) {
  return depth < kMaxDeltaDepth && (depth + 1) * size <= kMaxChainBytes;
}

Encoding encoding_of(const api::Object& whole) {
  return whole.compressed ? Encoding::kZstd : Encoding::kRaw;
}

// Compresses an object, and checks that it decompresses to the same bytes before it is stored.
api::Object pack_checked(const Id& id, const std::string& bytes) {
  api::Object whole = api::pack_object(id, bytes);
  if (whole.compressed && decompress(whole.data, bytes.size()) != bytes) {
    throw Error(Code::kFailed, "an object did not survive compression");
  }
  return whole;
}

}  // namespace

std::vector<PreparedObject> ObjectStore::prepare(std::vector<api::Object> uploads) {
  std::unordered_set<Id> bases;
  for (const api::Object& upload : uploads) {
    bases.insert(upload.previous);
  }
  std::vector<PreparedObject> prepared;
  for (api::Object& upload : uploads) {
    const ObjectKind kind = upload.id.kind();
    if (kind == ObjectKind::kNone || kind == ObjectKind::kRevision) {
      throw Error(Code::kInvalid, "only chunks, chunk lists and folder listings can be sent");
    }
    PreparedObject& object = prepared.emplace_back(PreparedObject{std::move(upload)});
    std::string decoded;
    const std::string_view bytes = api::view_object(object.whole, decoded);
    if (object.whole.data.size() > bytes.size()) {
      object.whole.compressed = false;
      object.whole.data = bytes;
    }
    try_delta(object, bytes);
    if (kind == ObjectKind::kChunk) {
      object.heals = is_known_to_be_unreadable(object.whole.id);
    } else if (kind == ObjectKind::kList) {
      object.pieces = parse_list(bytes);
    } else if (kind == ObjectKind::kTree) {
      Tree::parse(bytes);
    }
    if (bases.contains(object.whole.id)) {
      remember_as_base(object, bytes);
    }
  }
  return prepared;
}

// A chunk may be in a bucket, for which the write transaction must not wait.
bool ObjectStore::is_known_to_be_unreadable(const Id& id) {
  try {
    const std::optional<ObjectRow> row = find_unpurged(id);
    return row && !is_readable(*row);
  } catch (const Error& error) {
    if (error.code() != Code::kBusy) {
      throw;
    }
    return false;
  }
}

PreparedObject ObjectStore::prepare_tree(const Id& id, const std::string& bytes,
                                         const Id& previous) {
  remember_tree(id, bytes);
  PreparedObject object{pack_checked(id, bytes)};
  object.whole.previous = previous;
  try_delta(object, bytes);
  remember_as_base(object, bytes);
  return object;
}

void ObjectStore::remember_as_base(const PreparedObject& object, std::string_view bytes) {
  // One that is stored already keeps the form that it has.
  if (!find(object.whole.id)) {
    make_room_in_cache(bytes.size());
    prepared_bases_.emplace(object.whole.id, Base{std::string(bytes), object.depth});
  }
}

std::optional<ObjectStore::Base> ObjectStore::base_for_delta(const Id& id) {
  if (const auto fresh = prepared_bases_.find(id); fresh != prepared_bases_.end()) {
    const Base& base = fresh->second;
    return has_room_for_delta(base.depth, base.bytes.size()) ? std::optional(base) : std::nullopt;
  }
  const std::optional<ObjectRow> row = id ? find(id) : std::nullopt;
  if (!row || row->state != ObjectState::kSound || !has_room_for_delta(row->depth, row->size)) {
    return std::nullopt;
  }
  try {
    return Base{read(*row), row->depth};
  } catch (const Error& error) {
    // Damage in an old version must not spread to the new one, nor keep it out. Nor may a bucket
    // that is down.
    if (error.code() != Code::kCorrupt && error.code() != Code::kBusy) {
      throw;
    }
    return std::nullopt;
  }
}

void ObjectStore::try_delta(PreparedObject& object, std::string_view bytes) {
  const std::optional<Base> base = base_for_delta(object.whole.previous);
  if (!base) {
    return;
  }
  std::string delta = make_delta(bytes, base->bytes);
  if (!is_worthwhile(delta, object.whole) ||
      decompress(delta, bytes.size(), base->bytes) != bytes) {
    return;
  }
  object.base = object.whole.previous;
  object.delta = std::move(delta);
  object.depth = base->depth + 1;
  if (object.depth > 1 && object.whole.id.kind() == ObjectKind::kChunk && !is_line_text(bytes)) {
    try_delta_beside_previous(object, bytes);
    if (object.depth > kMaxBinaryDepth) {
      object = {std::move(object.whole)};
    }
  }
}

// Where each save changes the same few bytes, such as a time, a version differs from the base of
// the previous one as little as from that itself. All then share one base, and no chain grows.
void ObjectStore::try_delta_beside_previous(PreparedObject& object, std::string_view bytes) {
  constexpr std::size_t kSlackBytes = 64;
  const std::optional<ObjectRow> previous = find(object.base);
  const std::optional<ObjectRow> older = previous ? at(previous->base) : std::nullopt;
  const std::optional<Base> base = older ? base_for_delta(older->id) : std::nullopt;
  if (!base) {
    return;
  }
  std::string delta = make_delta(bytes, base->bytes);
  if (delta.size() <= object.delta.size() * 3 / 2 + kSlackBytes &&
      is_worthwhile(delta, object.whole) && decompress(delta, bytes.size(), base->bytes) == bytes) {
    object.base = older->id;
    object.delta = std::move(delta);
    object.depth = base->depth + 1;
  }
}

void ObjectStore::insert(const PreparedObject& object) {
  if (const std::optional<std::uint64_t> number = insert_row(object)) {
    blobs_.add(*number, object.stored_bytes());
  }
}

std::optional<std::uint64_t> ObjectStore::insert_row(const PreparedObject& object) {
  const api::Object& whole = object.whole;
  std::optional<std::uint64_t> span;
  for (const Piece& piece : object.pieces) {
    require(piece);
    span = span.value_or(0) + piece.size;
  }

  // Purged content that is sent again gets a new number, because an object's number must be higher
  // than those of the objects that it names.
  if (const std::optional<ObjectRow> known = find(whole.id)) {
    if (known->state != ObjectState::kPurged) {
      const bool is_unreadable =
          whole.id.kind() == ObjectKind::kChunk ? object.heals : !is_readable(*known);
      if (known->state == ObjectState::kDamaged || is_unreadable) {
        replace(known->number, whole);
      }
      return std::nullopt;
    }
    remove(known->number);
  }

  // Since it was prepared, the base may have gone, or have been stored at another depth.
  std::optional<ObjectRow> base = object.base ? find(object.base) : std::nullopt;
  if (base && (base->state != ObjectState::kSound || base->depth >= kMaxDeltaDepth)) {
    base.reset();
  }
  database_.run(
      "INSERT INTO objects(id, size, span, encoding, base, depth, state, since)"
      " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      whole.id, whole.size, span, base ? Encoding::kDelta : encoding_of(whole),
      base ? std::optional(base->number) : std::nullopt, base ? base->depth + 1 : 0,
      ObjectState::kSound, now_seconds());
  if (object.base && !base) {
    blobs_.add(database_.last_row(), whole.data);
    return std::nullopt;
  }
  return database_.last_row();
}

void ObjectStore::replace(std::uint64_t number, const api::Object& whole) {
  database_.run(
      "UPDATE objects SET size = ?, encoding = ?, base = NULL, depth = 0, state = ?"
      " WHERE number = ?",
      whole.size, encoding_of(whole), ObjectState::kSound, number);
  blobs_.replace(number, whole.data);
  decoded_bases_.clear();
}

void ObjectStore::store_without_base(const ObjectRow& row, std::uint64_t instead) {
  const std::string bytes = read(row);
  PreparedObject object{pack_checked(row.id, bytes)};
  const std::optional<ObjectRow> base = instead < row.number ? at(instead) : std::nullopt;
  if (base && base->depth == 0) {
    object.whole.previous = base->id;
    try_delta(object, bytes);
  }
  if (!object.base) {
    replace(row.number, object.whole);
    return;
  }
  database_.run("UPDATE objects SET base = ?, depth = 1 WHERE number = ?", instead, row.number);
  blobs_.replace(row.number, object.delta);
}

void ObjectStore::set_state(std::uint64_t number, ObjectState state) {
  database_.run("UPDATE objects SET state = ? WHERE number = ?", state, number);
}

void ObjectStore::purge(std::uint64_t number) {
  database_.run(
      "UPDATE objects SET encoding = ?, base = NULL, depth = 0, state = ?, since = ?"
      " WHERE number = ?",
      Encoding::kRaw, ObjectState::kPurged, now_seconds(), number);
  blobs_.remove(number);
}

void ObjectStore::remove(std::uint64_t number) {
  database_.run("DELETE FROM objects WHERE number = ?", number);
  blobs_.remove(number);
}

}  // namespace flr::server
