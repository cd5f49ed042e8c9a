// Calls that move chunks and chunk lists.
#pragma once

#include "lib/api/call.h"

namespace flr::api {

// What one transfer should carry: enough to hide a round trip and an fsync, in little memory.
inline constexpr std::size_t kBatchBytes = 4 << 20;
inline constexpr std::size_t kBatchObjects = 1024;

struct Object {
  Id id;
  std::uint64_t size = 0;  // Once decoded.
  bool compressed = false;
  std::string data;
  Id previous;  // In uploads: an earlier version, to store this one as a delta against.
  FLR_FIELDS(id, size, compressed, data, previous)
};

// Compresses where that gains something.
Object pack_object(const Id& id, std::string_view bytes);
// The object's bytes. Throws kCorrupt unless they hash to its id.
std::string unpack_object(const Object& object);
// The same without a copy of raw bytes: a view of `object`, or of `decoded`.
std::string_view view_object(const Object& object, std::string& decoded);

// Of objects or of revisions, in the order asked.
struct FindMissing {
  static constexpr std::string_view kName = "flr.findMissing";
  static constexpr Need kNeed = Need::kWrite;
  std::vector<Id> ids;
  FLR_FIELDS(ids)
  struct Reply {
    std::vector<Id> ids;
    FLR_FIELDS(ids)
  };
};

// Durable on return. A list is accepted only after everything that it names. An object that is
// stored already is replaced if it is damaged.
struct PutObjects {
  static constexpr std::string_view kName = "flr.putObjects";
  static constexpr Need kNeed = Need::kWrite;
  std::vector<Object> objects;
  FLR_FIELDS(objects)
  using Reply = Done;
};

// Answers in order. After at least one object, it stops early once the reply is large, or before an
// object that cannot be had. So an error is always about the first.
struct GetObjects {
  static constexpr std::string_view kName = "flr.getObjects";
  static constexpr Need kNeed = Need::kRead;
  std::vector<Id> ids;
  FLR_FIELDS(ids)
  struct Reply {
    std::vector<Object> objects;
    FLR_FIELDS(objects)
  };
};

}  // namespace flr::api
