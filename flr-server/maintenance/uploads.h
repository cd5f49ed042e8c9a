// Decides where an upload is written.
#pragma once

#include <vector>

#include "flr-server/store/collection.h"

namespace flr::server {

// Stores all of the objects or none, durably. If the collection's packs are in a folder, a large
// upload becomes a pack at once, so that its bytes are written only once. Any other goes into the
// collection's file and is packed later, as is one that the folder cannot take now.
// It may also wait or throw as count_upload() in packing.h does. Threads: any.
void store_upload(Collection& collection, const std::vector<PreparedObject>& objects);

// Whether the object belongs in a pack, if the collection has any.
bool is_for_packs(const PreparedObject& object, const Storage& storage);

}  // namespace flr::server
