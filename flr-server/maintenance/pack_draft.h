// A pack that is being made.
#pragma once

#include <string>
#include <vector>

#include "flr-server/store/collection.h"

namespace flr::server {

inline constexpr std::string_view kPackSuffix = ".pack";

// What the names of the collection's packs start with.
std::string prefix_of(Collection& collection);
// Where the collection's content belongs.
api::Place place_of(Collection& collection);

struct PackDraft {
  // By default it makes room for a full pack, with its last object.
  explicit PackDraft(std::size_t room = kPackBytes + (2 << 20)) { bytes.reserve(room); }

  void add(std::uint64_t object, std::string_view stored) {
    objects.push_back({object, bytes.size(), stored.size()});
    bytes += stored;
  }

  [[nodiscard]] std::string_view bytes_of(const PackedObject& object) const {
    return std::string_view(bytes).substr(object.start, object.length);
  }

  // Makes the pack durable. It is unwanted until a transaction names it, and the caller must hold
  // the storage's packing lock until then.
  Pack upload(Collection& collection, api::Place place) const;

  std::string bytes;
  std::vector<PackedObject> objects;
};

}  // namespace flr::server
