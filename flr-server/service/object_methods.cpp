// Uploading and downloading content.
#include "flr-server/log.h"
#include "flr-server/maintenance/uploads.h"
#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "flr-server/store/visible.h"
#include "lib/api/object_calls.h"
#include "lib/base/text.h"
#include "lib/content/block_patch.h"

namespace flr::server {
namespace {

// Deltas need their bases, which can be many times the size of a batch.
constexpr std::uint64_t kMaxFetchedBytes = 2 * api::kBatchBytes;

api::FindMissing::Reply find_missing(const Caller& caller, api::FindMissing& call) {
  check_page_size(call.ids.size(), "ids");
  caller.collection().read([&](Store& store) {
    // An object that cannot be told to be visible by then is only sent again.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    const auto is_shown = [&](const Id& id) {
      return store.lens == nullptr ||
             store.lens->memory().objects.contains(store, id, deadline) == true;
    };
    std::erase_if(call.ids, [&](const Id& id) {
      return id.kind() == ObjectKind::kRevision ? store.history.number(id).has_value()
                                                : is_shown(id) && store.objects.contains(id);
    });
  });
  return {std::move(call.ids)};
}

// Makes sure that an upload tells nothing of the hidden objects: a list may name only visible ones,
// and each object is packed anew, so that it later comes back the same whether or not it was there.
void check_uploads_through_lens(Store& store, std::vector<api::Object>& objects) {
  std::unordered_set<Id> sent;
  for (api::Object& object : objects) {
    if (object.id.kind() == ObjectKind::kTree) {
      throw Error(Code::kForbidden,
                  "only someone who sees the whole collection may send folder listings", "",
                  "send chunks and chunk lists alone");
    }
    const std::string bytes = api::unpack_object(object);
    for (const Piece& piece :
         object.id.kind() == ObjectKind::kList ? parse_list(bytes) : ChunkList()) {
      if (!sent.contains(piece.id)) {
        require_visible_object(store, piece.id);
      }
    }
    sent.insert(object.id);
    const Id previous = object.previous;
    object = api::pack_object(object.id, bytes);
    object.previous = previous;
  }
}

// Content that is stored already takes no room, so a move or a repair passes at any time.
void require_quota_for_new(const Caller& caller, const std::vector<PreparedObject>& objects) {
  std::uint64_t bytes = 0;
  caller.collection().read([&](Store& store) {
    for (const PreparedObject& object : objects) {
      const Id& id = object.whole.id;
      bytes += store.objects.find_unpurged(id) && is_visible_object(store, id)
                   ? 0
                   : object.whole.data.size();
    }
  });
  if (bytes > 0) {
    caller.require_quota_for(bytes);
  }
}

// Reads the earlier versions that are in packs all at once, and outside of any transaction.
PackedBytes fetch_bases(const CollectionView& collection, const std::vector<Id>& bases) {
  if (!collection.storage().is_used()) {
    return {};
  }
  std::vector<PackRange> ranges;
  collection.read([&](Store& store) {
    std::uint64_t bytes = 0;
    for (const Id& base : bases) {
      const auto row = base && bytes < kMaxFetchedBytes ? store.objects.find(base) : std::nullopt;
      bytes += row ? store.objects.add_ranges(*row, ranges) : 0;
    }
  });
  try {
    return collection.storage().read(std::move(ranges), Storage::Cached::kYes);
  } catch (const Error& error) {
    log_event(LogEvent::kPackingFailed, {{"error", error.summary()}});
    return {};
  }
}

// Returns nullopt unless the caller may have that chunk, and it is there.
std::optional<ObjectRow> usable_base(Store& store, const Id& id) {
  const bool is_usable =
      id.kind() == ObjectKind::kChunk && is_visible_object(store, id) && store.objects.contains(id);
  return is_usable ? store.objects.find(id) : std::nullopt;
}

api::ReadChecksums::Reply read_checksums(const Caller& caller, api::ReadChecksums& call) {
  check_page_size(call.ids.size(), "ids");
  PackedBytes bases = fetch_bases(caller.collection(), call.ids);
  api::ReadChecksums::Reply reply{std::vector<std::string>(call.ids.size())};
  caller.collection().read([&](Store& store) {
    store.blobs.fetched = std::move(bases);
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < call.ids.size() && bytes < kMaxFetchedBytes; ++i) {
      try {
        if (const std::optional<ObjectRow> row = usable_base(store, call.ids[i])) {
          bytes += row->size;
          reply.checksums[i] = block_checksums(store.objects.read(*row));
        }
      } catch (const Error& error) {
        if (error.code() != Code::kCorrupt) {
          throw;
        }
      }
    }
  });
  return reply;
}

void apply_patches(Store& store, std::vector<api::Object>& uploads) {
  // A few bytes of patch could otherwise have a megabyte read, thousands of times in one call.
  std::uint64_t base_bytes = 0;
  for (api::Object& upload : uploads) {
    if (!upload.needs_previous) {
      continue;
    }
    const std::optional<ObjectRow> base = usable_base(store, upload.previous);
    if (!base) {
      throw absent_object(upload.previous);
    }
    base_bytes += base->size;
    if (base_bytes > 2 * kMaxFetchedBytes) {
      throw Error(
          Code::kTooLarge,
          "the bases of one call's patches have at most " + human_bytes(2 * kMaxFetchedBytes), "",
          "split it into several");
    }
    upload = api::without_patch(upload, store.objects.read(*base));
  }
}

api::Done put_objects(const Caller& caller, api::PutObjects& call) {
  // Small frames can decode to a lot, so the decoded size is what bounds the work.
  constexpr std::uint64_t kMaxDecodedBytes = 64 << 20;
  check_page_size(call.objects.size(), "objects");
  std::uint64_t room = kMaxDecodedBytes;
  for (const api::Object& object : call.objects) {
    if (object.size > room) {
      throw Error(Code::kTooLarge,
                  "one call's objects decode to at most " + human_bytes(kMaxDecodedBytes), "",
                  "split it into several");
    }
    room -= object.size;
  }

  // Check and encode beside other uploads; only inserting takes turns.
  std::vector<Id> previous(call.objects.size());
  std::ranges::transform(call.objects, previous.begin(), &api::Object::previous);
  PackedBytes bases = fetch_bases(caller.collection(), previous);
  const std::vector<PreparedObject> prepared = caller.collection().read([&](Store& store) {
    store.blobs.fetched = std::move(bases);
    apply_patches(store, call.objects);
    if (store.lens != nullptr) {
      check_uploads_through_lens(store, call.objects);
    }
    return store.objects.prepare(std::move(call.objects));
  });
  if (caller.catalog_entry().quota != 0) {
    require_quota_for_new(caller, prepared);
  }
  caller.collection().insert(prepared, store_upload);
  return {};
}

// Calls `take` for the leading objects that the caller may have, until it returns false. Only the
// first one's error is thrown.
void for_leading_objects(Store& store, const std::vector<Id>& ids,
                         const std::function<bool(const ObjectRow&)>& take) {
  for (const Id& id : ids) {
    try {
      require_visible_object(store, id);
      if (!take(store.objects.get_unpurged(id))) {
        return;
      }
    } catch (const Error&) {
      if (&id == ids.data()) {
        throw;
      }
      return;
    }
  }
}

api::AllowObjects::Reply allow_objects(const Caller& caller, api::AllowObjects& call) {
  check_page_size(call.ids.size(), "ids");
  api::AllowObjects::Reply reply;
  std::uint64_t bytes = 0;
  caller.collection().read([&](Store& store) {
    for_leading_objects(store, call.ids, [&](const ObjectRow& row) {
      ++reply.count;
      return (bytes += row.size) < std::min(call.bytes, api::kBatchBytes);
    });
  });
  return reply;
}

// Reads what lies in packs all at once, and outside of any transaction. Drops the ids that have to
// wait for the next call.
PackedBytes fetch_batch(const CollectionView& collection, std::vector<Id>& ids) {
  if (!collection.storage().is_used()) {
    return {};
  }
  std::vector<PackRange> ranges;
  std::size_t count = 0;
  collection.read([&](Store& store) {
    std::uint64_t bytes = 0;
    std::uint64_t fetched = 0;
    for_leading_objects(store, ids, [&](const ObjectRow& row) {
      ++count;
      bytes += row.size;
      fetched += store.objects.add_ranges(row, ranges);
      return bytes < api::kBatchBytes && fetched < kMaxFetchedBytes;
    });
  });
  ids.resize(count);
  return collection.storage().read(std::move(ranges), Storage::Cached::kYes);
}

api::GetObjects::Reply get_objects(const Caller& caller, api::GetObjects& call) {
  check_page_size(call.ids.size(), "ids");
  PackedBytes fetched = fetch_batch(caller.collection(), call.ids);
  check_page_size(call.at_hand.size(), "ids");
  std::unordered_map<Id, Id> at_hand;
  for (const auto& [id, previous] : call.at_hand) {
    at_hand.emplace(id, previous);
  }
  api::GetObjects::Reply reply;
  caller.collection().read([&](Store& store) {
    store.blobs.fetched = std::move(fetched);
    std::uint64_t bytes = 0;
    for_leading_objects(store, call.ids, [&](const ObjectRow& row) {
      // What is stored whole had little in common with its earlier version. A caller from whom
      // something is hidden gets no delta, since how it is stored may depend on that.
      const bool is_similar = row.encoding == Encoding::kDelta && store.lens == nullptr;
      const auto previous = is_similar && at_hand.contains(row.id)
                                ? usable_base(store, at_hand.at(row.id))
                                : std::nullopt;
      reply.objects.push_back(previous ? store.objects.read_as_delta(row, *previous)
                                       : store.objects.read_packed(row));
      return (bytes += row.size) < api::kBatchBytes;
    });
  });
  return reply;
}

}  // namespace

void add_object_methods(Service& service) {
  service.add(find_missing);
  service.add(read_checksums);
  service.add(put_objects);
  service.add(get_objects);
  service.add(allow_objects);
}

}  // namespace flr::server
