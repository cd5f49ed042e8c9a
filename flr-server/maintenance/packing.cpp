#include "flr-server/maintenance/packing.h"

#include <fmt/format.h>

#include "flr-server/maintenance/pack_draft.h"
#include "flr-server/maintenance/sweep.h"
#include "flr-server/maintenance/uploads.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

// Needs the storage's packing lock.
bool pack_next_chunks(Collection& collection) {
  // Bounds how long one snapshot lasts, and how much a restart must examine again.
  constexpr std::uint64_t kMaxNumbers = 20'000;
  const api::Place place = place_of(collection);
  if (place == api::Place::kDatabase) {
    collection.backlog = 0;
    return false;
  }
  PackDraft draft;
  std::uint64_t last = 0;
  const bool has_more = collection.read([&](Store& store) {
    // Wiping writes all that is packed to the log, so a disk that is nearly full gets small packs.
    const std::uint64_t most_bytes = std::min<std::uint64_t>(
        kPackBytes, pages_for_one_transaction(store.database) * store.database.page_size());
    const std::uint64_t first = store.packs.examined();
    last = std::min(store.objects.newest(), first + kMaxNumbers);
    for (const auto& [object, bytes] :
         store.blobs.chunks_between(first, last, collection.storage.settings().keep_below)) {
      draft.add(object, bytes);
      if (draft.bytes.size() >= most_bytes) {
        last = object;
        break;
      }
    }
    return last < store.objects.newest();
  });
  if (!draft.objects.empty()) {
    const Pack pack = draft.upload(collection, place);
    collection.write([&](Store& store) {
      // A later purge could not find what these bytes leave behind, so they are wiped now.
      store.database.while_wiping([&] {
        // An object may have been purged or repaired meanwhile.
        std::erase_if(draft.objects, [&](const PackedObject& object) {
          return !store.blobs.remove_if_equal(object.object, draft.bytes_of(object));
        });
      });
      store.packs.add(pack, draft.objects);
      store.packs.set_examined(last);
    });
  } else if (has_more) {
    collection.write([&](Store& store) { store.packs.set_examined(last); });
  }
  collection.backlog =
      has_more ? std::max<std::int64_t>(0, collection.backlog - std::ssize(draft.bytes)) : 0;
  return has_more;
}

// Calls `step` for each pack, also for those that are added meanwhile. One that is lost does not
// hold up the others.
void for_each_pack(Collection& collection, bool has_gap, std::string_view stage,
                   const ReportProgress& progress, const std::function<void(const Pack&)>& step) {
  std::optional<Error> damage;
  for (std::uint64_t number = 0;;) {
    const auto [pack, last] = collection.read([&](Store& store) {
      return std::pair(store.packs.next_after(number, has_gap), store.packs.last_number());
    });
    if (!pack) {
      break;
    }
    number = pack->number;
    progress(stage, number - 1, last);
    try {
      const std::lock_guard lock(collection.storage.packing_lock);
      step(*pack);
    } catch (const Error& error) {
      if (error.code() != Code::kCorrupt) {
        throw;
      }
      damage = error;
    }
  }
  if (damage) {
    throw Error(*damage);
  }
}

Error damaged_pack(const Pack& pack) {
  return {Code::kCorrupt, "stored content is damaged",
          fmt::format("the pack {} is missing, or has changed", quote(pack.name)),
          "run 'flr-server verify', repair what it finds, run 'flr-server compact', and then this "
          "again"};
}

Storage::WholePack whole_pack(Collection& collection, const Pack& pack) {
  std::optional<Storage::WholePack> whole = collection.storage.read_pack(pack.name, pack.hash);
  if (!whole || whole->bytes.size() < pack.size) {
    throw damaged_pack(pack);
  }
  return std::move(*whole);
}

std::vector<PackedObject> objects_in(Collection& collection, const Pack& pack) {
  return collection.read([&](Store& store) { return store.packs.objects_in(pack.number); });
}

void unpack(Collection& collection, const Pack& pack) {
  const std::string bytes =
      objects_in(collection, pack).empty() ? "" : whole_pack(collection, pack).bytes;
  collection.write(Growth::kLarge, [&](Store& store) {
    for (const auto& [object, start, length] : store.packs.objects_in(pack.number)) {
      store.blobs.add(object, std::string_view(bytes).substr(start, length));
    }
    store.packs.remove(pack);
  });
}

void rewrite(Collection& collection, const Pack& old) {
  const api::Place place = place_of(collection);
  const std::vector<PackedObject> objects = objects_in(collection, old);
  if (objects.empty() || place == api::Place::kDatabase) {
    unpack(collection, old);
    return;
  }
  PackDraft draft;
  for (const std::string bytes = whole_pack(collection, old).bytes;
       const auto& [object, start, length] : objects) {
    draft.add(object, std::string_view(bytes).substr(start, length));
  }
  const Pack pack = draft.upload(collection, place);
  collection.write([&](Store& store) {
    std::erase_if(draft.objects, [&](const PackedObject& object) {
      return store.packs.range_of(object.object).value_or(PackRange()).pack != old.name;
    });
    store.packs.add(pack, draft.objects);
    store.packs.remove(old);
  });
}

// A snapshot that is older than the last transaction may still name these packs.
void delete_packs(Collection& collection, PackStore& store, const std::vector<std::string>& names,
                  const ReportProgress& progress) {
  if (names.empty()) {
    return;
  }
  collection.storage.require_own();
  collection.wait_for_readers();
  collection.storage.require_no_holder();
  for (std::size_t done = 0; const std::string& name : names) {
    progress("Deleting old packs", done++, names.size());
    store.remove(name);
  }
}

// Returns the number of unknown packs.
std::uint64_t delete_unwanted_packs(Collection& collection, const ReportProgress& progress) {
  if (!collection.storage.is_used()) {
    return 0;
  }
  std::uint64_t unknown = 0;
  std::unique_lock lock(collection.storage.packing_lock);
  // A transaction whose sync failed could come back after a restart, until another is written.
  const std::vector<std::string> unwanted = collection.write([](Store& store) {
    store.packs.count_tidying();
    return store.packs.unwanted();
  });
  lock.unlock();
  for (const auto& [place, pack_store] : collection.storage.stores()) {
    std::vector<std::string> names = pack_store->list(prefix_of(collection));
    collection.read([&](Store& store) {
      const std::vector<std::string> unwanted_now = store.packs.unwanted();
      std::erase_if(names, [&](const std::string& name) {
        // A kill in the middle of a write leaves a file whose name goes on after the pack's.
        const std::string pack = name.substr(0, name.rfind(kPackSuffix) + kPackSuffix.size());
        unknown +=
            store.packs.contains(pack) || std::ranges::binary_search(unwanted_now, pack) ? 0 : 1;
        return !std::ranges::binary_search(unwanted, pack);
      });
    });
    delete_packs(collection, *pack_store, names, progress);
  }
  if (!unwanted.empty()) {
    // A store that is not mounted would have listed nothing.
    collection.storage.require_present();
    collection.write([&](Store& store) {
      std::ranges::for_each(unwanted, std::bind_front(&Packs::unmark_unwanted, &store.packs));
    });
  }
  return unknown;
}

// A pack keeps its name, and readers look in both stores, so this needs no transaction.
void carry_packs(Collection& collection, PackStore& from, PackStore& to, api::JobReport& report,
                 const ReportProgress& progress) {
  constexpr std::size_t kPacksAtOnce = 32;
  std::vector<std::string> names = from.list(prefix_of(collection));
  std::ranges::sort(names);
  std::vector<std::string> copied;
  const auto delete_copied = [&] {
    delete_packs(collection, from, std::exchange(copied, {}), [](auto... /*nothing*/) {});
  };
  for_each_pack(collection, false, "Moving packs", progress, [&](const Pack& pack) {
    if (std::ranges::binary_search(names, pack.name)) {
      const auto [bytes, is_sound] = whole_pack(collection, pack);
      if (!is_sound) {
        throw damaged_pack(pack);
      }
      to.put(pack.name, bytes);
      copied.push_back(pack.name);
      ++report.objects;
      report.bytes += pack.size;
    }
    if (copied.size() == kPacksAtOnce) {
      delete_copied();
    }
  });
  delete_copied();
}

// A pack may be in a place that the settings no longer name, and then it has not moved.
void require_all_in(Collection& collection, PackStore& store, const ReportProgress& progress) {
  std::vector<std::string> names = store.list(prefix_of(collection));
  std::ranges::sort(names);
  for_each_pack(collection, false, "Checking", progress, [&](const Pack& pack) {
    const PackRange first_byte{pack.name, 0, 1};
    if (!std::ranges::binary_search(names, pack.name) &&
        !store.get_ranges({&first_byte, 1}).at(0)) {
      throw damaged_pack(pack);
    }
  });
}

void move_into_packs(Collection& collection, api::Place to, api::JobReport& report,
                     const ReportProgress& progress) {
  const auto& stores = collection.storage.stores();
  for (const auto& [place, store] : stores) {
    if (place != to) {
      carry_packs(collection, *store, *stores.at(to), report, progress);
    }
  }
  require_all_in(collection, *stores.at(to), progress);
  std::uint64_t number = collection.read([](Store& store) { return store.packs.last_number(); });
  // What is uploaded from now on is packed anyway, and must not keep this from ending.
  const std::uint64_t last = collection.read([](Store& store) { return store.objects.newest(); });
  for (std::uint64_t done = 0; done < last && pack_some(collection);) {
    done = collection.read([](Store& store) { return store.packs.examined(); });
    progress("Packing", std::min(done, last), last);
  }
  collection.read([&](Store& store) {
    while (const std::optional<Pack> pack = store.packs.next_after(number)) {
      number = pack->number;
      ++report.objects;
      report.bytes += pack->size;
    }
  });
}

}  // namespace

bool pack_some(Collection& collection) {
  const std::lock_guard lock(collection.storage.packing_lock);
  return pack_next_chunks(collection);
}

void count_upload(Collection& collection, const std::vector<PreparedObject>& objects) {
  Storage& storage = collection.storage;
  std::int64_t bytes = 0;
  for (const PreparedObject& object : objects) {
    bytes += is_for_packs(object, storage) ? std::ssize(object.stored_bytes()) : 0;
  }
  if (!storage.is_used() || bytes == 0) {
    return;
  }
  collection.backlog += bytes;
  const auto limit = static_cast<std::int64_t>(storage.settings().backlog);
  if (collection.backlog <= limit && limit != 0) {
    return;
  }
  // Less than a client waits for an answer.
  const std::unique_lock lock(storage.packing_lock, std::chrono::seconds(15));
  if (!lock && collection.backlog > limit) {
    throw storage_failure("it takes content more slowly than that arrives");
  }
  if (lock && (collection.backlog > limit || limit == 0)) {
    pack_next_chunks(collection);
  }
}

std::uint64_t tidy_packs(Collection& collection, const ReportProgress& progress) {
  // A pack that is being uploaded may have an object that has just been purged.
  collection.storage.packing_lock.lock();
  collection.storage.packing_lock.unlock();
  try {
    for_each_pack(collection, true, "Rewriting packs", progress,
                  std::bind_front(rewrite, std::ref(collection)));
  } catch (const Error& error) {
    if (error.code() == Code::kCorrupt) {
      delete_unwanted_packs(collection, progress);
    }
    throw;
  }
  return delete_unwanted_packs(collection, progress);
}

api::JobReport move_content(Collection& collection, api::Place to, const ReportProgress& progress) {
  Storage& storage = collection.storage;
  if (storage.place_for(to) != to) {
    throw Error(Code::kInvalid, fmt::format("cannot move content into a {}", name_of(to)),
                "[Storage] in config.ini names none", "set it there, and restart the server");
  }
  // A copy of a data folder may take its content out of the original's packs, which it leaves
  // alone.
  if (to != api::Place::kDatabase) {
    storage.require_own();
  }
  {
    const std::lock_guard lock(storage.packing_lock);
    collection.write([&](Store& store) {
      store.packs.set_wished_place(to);
      store.packs.set_examined(0);
    });
  }
  api::JobReport report;
  if (to == api::Place::kDatabase) {
    for_each_pack(collection, false, "Unpacking", progress, [&](const Pack& pack) {
      unpack(collection, pack);
      ++report.objects;
      report.bytes += pack.size;
    });
  } else {
    move_into_packs(collection, to, report, progress);
  }
  try {
    tidy_packs(collection, progress);
  } catch (const Error& error) {
    if (error.code() != Code::kForbidden || to != api::Place::kDatabase) {
      throw;
    }
  }
  Sweep(collection, {}, progress).shrink();
  return report;
}

void delete_all_packs(Collection& collection) {
  const std::lock_guard lock(collection.storage.packing_lock);
  collection.is_being_erased = true;
  collection.storage.require_present();
  collection.storage.clear_cache();
  try {
    for (const auto& [place, store] : collection.storage.stores()) {
      delete_packs(collection, *store, store->list(prefix_of(collection)),
                   [](auto... /*nothing*/) {});
    }
  } catch (const Error& error) {
    // Nor can the packs be found if the collection's file is unreadable.
    if (error.code() != Code::kForbidden && error.code() != Code::kCorrupt) {
      throw;
    }
  }
}

}  // namespace flr::server
