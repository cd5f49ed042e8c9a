#include "flr-server/maintenance/uploads.h"

#include <shared_mutex>

#include "flr-server/log.h"
#include "flr-server/maintenance/pack_draft.h"
#include "flr-server/maintenance/packing.h"

namespace flr::server {
namespace {

// Smaller uploads wait in the collection's file, and then share a pack.
constexpr std::size_t kMinOwnPackBytes = 1 << 20;

// The draft knows each object by its index in `objects`. What is stored already stays out of it, or
// sending the same content again and again could fill the disk.
std::optional<PackDraft> draft_of(Collection& collection,
                                  const std::vector<PreparedObject>& objects) {
  std::vector<std::size_t> chosen;
  std::size_t bytes = 0;
  collection.read([&](Store& store) {
    std::unordered_set<Id> seen;
    for (std::size_t i = 0; i < objects.size() && bytes < kPackBytes; ++i) {
      const Id& id = objects[i].whole.id;
      if (is_for_packs(objects[i], collection.storage) && seen.insert(id).second &&
          !store.objects.find_unpurged(id)) {
        chosen.push_back(i);
        bytes += objects[i].stored_bytes().size();
      }
    }
  });
  if (bytes < kMinOwnPackBytes) {
    return std::nullopt;
  }
  PackDraft draft(bytes);
  for (const std::size_t i : chosen) {
    draft.add(i, objects[i].stored_bytes());
  }
  return draft;
}

// The objects keep their order, since a list or a delta needs what comes before it.
void insert_with_pack(Store& store, const std::vector<PreparedObject>& objects,
                      const PackDraft& draft, const Pack& pack) {
  std::vector<PackedObject> placed;
  auto next = draft.objects.begin();
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (next == draft.objects.end() || next->object != i) {
      store.objects.insert(objects[i]);
      continue;
    }
    if (const std::optional<std::uint64_t> number = store.objects.insert_row(objects[i])) {
      placed.push_back({*number, next->start, next->length});
    }
    ++next;
  }
  store.packs.add(pack, placed);
}

// The pack of a refused upload goes at once, or each new try would leave one more on the disk.
void name_or_delete_pack(Collection& collection, const std::vector<PreparedObject>& objects,
                         const PackDraft& draft, const Pack& pack) {
  bool has_reached_commit = false;
  try {
    collection.write(Growth::kLarge, [&](Store& store) {
      insert_with_pack(store, objects, draft, pack);
      has_reached_commit = true;
    });
  } catch (const Error& error) {
    // After any other failure of the commit, the transaction may be on the disk all the same.
    if (!has_reached_commit || error.code() == Code::kNoSpace) {
      collection.storage.stores().at(api::Place::kFolder)->remove(pack.name);
    }
    throw;
  }
}

bool store_as_pack(Collection& collection, const std::vector<PreparedObject>& objects) {
  const auto goes_to_folder = [&] { return place_of(collection) == api::Place::kFolder; };
  if (!collection.storage.is_used() || !goes_to_folder()) {
    return false;
  }
  const std::optional<PackDraft> draft = draft_of(collection, objects);
  if (!draft) {
    return false;
  }
  // A move may have begun before we had the lock.
  const std::shared_lock lock(collection.storage.packing_lock, std::chrono::seconds(1));
  if (!lock || !goes_to_folder()) {
    return false;
  }
  Pack pack;
  try {
    pack = draft->upload(collection, api::Place::kFolder);
  } catch (const std::exception& exception) {
    log_event(LogEvent::kPackingFailed, {{"error", as_error(exception).summary()}});
    return false;
  }
  name_or_delete_pack(collection, objects, *draft, pack);
  return true;
}

}  // namespace

bool is_for_packs(const PreparedObject& object, const Storage& storage) {
  const std::uint64_t least = std::max<std::uint64_t>(1, storage.settings().keep_below);
  return object.whole.id.kind() == ObjectKind::kChunk && object.stored_bytes().size() >= least;
}

void store_upload(Collection& collection, const std::vector<PreparedObject>& objects) {
  if (!store_as_pack(collection, objects)) {
    collection.insert(objects);
    count_upload(collection, objects);
  }
}

}  // namespace flr::server
