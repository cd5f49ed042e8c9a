#include "flr-server/maintenance/pack_draft.h"

#include <fmt/core.h>

#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/os/machine.h"

namespace flr::server {

std::string prefix_of(Collection& collection) {
  return pack_prefix(collection.path(),
                     collection.read([](Store& store) { return store.settings.uuid(); }));
}

api::Place place_of(Collection& collection) {
  return collection.storage.place_for(
      collection.read([](Store& store) { return store.packs.wished_place(); }));
}

Pack PackDraft::upload(Collection& collection, api::Place place) const {
  // An upload that was admitted before the collection was deleted may only now get here.
  if (collection.is_being_erased) {
    throw Error(Code::kNotFound, "cannot store a pack", "its collection has been erased");
  }
  // The name is random, so that an unwanted pack can never be named later.
  Pack pack{
      .name = fmt::format("{}{}{}", prefix_of(collection), to_hex(random_bytes(12)), kPackSuffix),
      .size = bytes.size(),
      .hash = sha256(bytes)};
  collection.storage.require_own();
  collection.write([&](Store& store) { store.packs.mark_unwanted(pack.name); });
  collection.storage.stores().at(place)->put(pack.name, bytes);
  return pack;
}

}  // namespace flr::server
