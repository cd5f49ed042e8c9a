// Calls that upload and download objects: the chunks of files, and the lists of those chunks.
#pragma once

#include "lib/api/call.h"

namespace flr::api {

// The size of one transfer: large enough to be worth a round trip and an fsync, and small enough to
// need little memory.
inline constexpr std::size_t kBatchBytes = 4 << 20;
inline constexpr std::size_t kBatchObjects = 1024;

struct Object {
  Id id;
  std::uint64_t size = 0;  // The size after decompressing.
  bool compressed = false;
  std::string data;
  Id previous;  // An earlier version. The server may use it as the base of a delta.
  // The data gives the object only together with `previous`. In an upload it is a patch of
  // lib/content/block_patch.h, perhaps compressed. In a download it is a delta.
  bool needs_previous = false;
  std::uint64_t patch_size = 0;  // Of an upload's patch, after decompressing.
  FLR_FIELDS(id, size, compressed, data, previous, needs_previous, patch_size)
};

// Prepares bytes for sending. They are compressed if that makes them smaller.
Object pack_object(const Id& id, std::string_view bytes);
// Returns the object's bytes. Throws kCorrupt unless they hash to its id.
std::string unpack_object(const Object& object);
// Like unpack_object(), but avoids a copy. The result is a view of `object` or, if that is
// compressed, of `decoded`.
std::string_view view_object(const Object& object, std::string& decoded);

// Makes the object a patch against `previous`, if that at least halves what is sent. Returns
// whether it did.
bool pack_as_patch(Object& object, std::string_view bytes, std::string_view checksums_of_previous);
// Returns the whole object for such an upload. Like any other, it must still be checked.
Object without_patch(const Object& object, std::string_view previous);

// Returns those of the objects or revisions that the server lacks, in the order in which they were
// asked for.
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

// Returns the checksums that a patch against each of these chunks needs. They are empty for a chunk
// that cannot be had, and for all after the first 8 MiB.
struct ReadChecksums {
  static constexpr std::string_view kName = "flr.readChecksums";
  static constexpr Need kNeed = Need::kWrite;
  std::vector<Id> ids;
  FLR_FIELDS(ids)
  struct Reply {
    std::vector<std::string> checksums;
    FLR_FIELDS(checksums)
  };
};

// Stores objects, which are durable once the call returns. A chunk list is accepted only after
// everything that it names. An object that is already stored is replaced only if it is damaged.
struct PutObjects {
  static constexpr std::string_view kName = "flr.putObjects";
  static constexpr Need kNeed = Need::kWrite;
  std::vector<Object> objects;
  FLR_FIELDS(objects)
  using Reply = Done;
};

struct EarlierVersion {
  Id id;
  Id previous;
  FLR_FIELDS(id, previous)
};

// Returns objects in the order asked for, but perhaps not all of them. After the first object, it
// stops once the reply is large, or before an object that it cannot supply. So an error is always
// about the first id.
struct GetObjects {
  static constexpr std::string_view kName = "flr.getObjects";
  static constexpr Need kNeed = Need::kRead;
  std::vector<Id> ids;
  // Objects that the caller has. One that is stored as a delta may be sent as a delta of these.
  std::vector<EarlierVersion> at_hand;
  FLR_FIELDS(ids, at_hand)
  struct Reply {
    std::vector<Object> objects;
    FLR_FIELDS(objects)
  };
};

// For a cache that has the content: tells for how many of the ids GetObjects would answer, and
// throws as that does, but reads none of them.
struct AllowObjects {
  static constexpr std::string_view kName = "flr.allowObjects";
  static constexpr Need kNeed = Need::kRead;
  std::vector<Id> ids;
  std::uint64_t bytes = 0;  // It stops once the objects have this size, or that of a batch.
  FLR_FIELDS(ids, bytes)
  struct Reply {
    std::uint64_t count = 0;
    FLR_FIELDS(count)
  };
};

}  // namespace flr::api
