#include "flr-server/cache/object_cache.h"

#include <algorithm>

#include "flr-server/log.h"
#include "lib/base/at_exit.h"
#include "lib/base/bytes.h"

namespace flr::server {
namespace {

std::string record_of(const api::Object& object) {
  std::string record;
  put_varint(record, object.size);
  put_varint(record, object.compressed ? 1 : 0);
  put_sized(record, object.data);
  return record;
}

api::Object object_in(const Id& id, std::string_view record) {
  ByteReader reader(record);
  api::Object object{id, reader.varint(), reader.varint() != 0};
  object.data = reader.sized();
  return object;
}

template <typename Call>
typename Call::Reply call_in_turn(std::counting_semaphore<>& turns, const remote::Session& main,
                                  const Call& call) {
  // Waiting in steps is safe from a wake-up that libstdc++ 12 can lose.
  while (!turns.try_acquire_for(std::chrono::milliseconds(50))) {
  }
  const AtExit turn([&] { turns.release(); });
  return main.call(call);
}

bool matches_its_id(const api::Object& object) {
  try {
    std::string decoded;
    api::view_object(object, decoded);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

void ObjectCache::read(const std::vector<Id>& ids, Objects& found) {
  std::vector<std::string> keys;
  std::ranges::transform(ids, std::back_inserter(keys),
                         [](const Id& id) { return std::string(id.bytes()); });
  std::vector<std::optional<std::string>> records = disk_.find(keys);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    try {
      if (const std::optional<std::string> record = std::move(records[i])) {
        if (api::Object object = object_in(ids[i], *record); matches_its_id(object)) {
          found.emplace(ids[i], std::move(object));
        }
      }
    } catch (const Error&) {
      // It is downloaded again, and then replaced.
    }
  }
}

void ObjectCache::keep(const std::vector<const api::Object*>& objects) {
  std::vector<std::string> records;
  records.reserve(objects.size());
  std::vector<DiskCache::Item> items;
  for (const api::Object* object : objects) {
    // Damage on the main server is passed on for the client to report, but never kept.
    if (matches_its_id(*object)) {
      items.push_back({std::string(object->id.bytes()), records.emplace_back(record_of(*object))});
    }
  }
  disk_.add(items);
}

void ObjectCache::download(const remote::Session& main, std::vector<Id> ids, Objects& found) {
  std::vector<const api::Object*> fresh;
  for (api::Object& object :
       call_in_turn(downloads_, main, api::GetObjects{std::move(ids)}).objects) {
    const Id id = object.id;
    fresh.push_back(&(found[id] = std::move(object)));
  }
  keep(fresh);
}

void ObjectCache::download_once(const remote::Session& main, const std::vector<Id>& ids,
                                Objects& found) {
  std::promise<std::shared_ptr<const Objects>> promise;
  const Download own = promise.get_future().share();
  std::vector<Id> claimed;
  std::vector<Download> downloads;
  {
    const std::lock_guard lock(mutex_);
    for (const Id& id : ids) {
      const auto [place, is_new] = under_way_.try_emplace(id, own);
      downloads.push_back(place->second);
      if (is_new) {
        claimed.push_back(id);
      }
    }
  }

  // A failure may be this caller's alone, so it is not shared: whoever lacks an object asks again.
  const auto fetched = std::make_shared<Objects>();
  try {
    // Another download may have ended since the disk was asked.
    read(claimed, *fetched);
    std::vector<Id> absent;
    std::ranges::copy_if(claimed, std::back_inserter(absent),
                         [&](const Id& id) { return !fetched->contains(id); });
    if (!absent.empty()) {
      download(main, std::move(absent), *fetched);
    }
  } catch (const std::exception& exception) {
    log_event(LogEvent::kCallFailed,
              {{"method", api::GetObjects::kName}, {"error", as_error(exception).summary()}});
  }
  promise.set_value(fetched);
  {
    const std::lock_guard lock(mutex_);
    for (const Id& id : claimed) {
      under_way_.erase(id);
    }
  }

  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Objects& objects = *downloads[i].get();
    if (const auto object = objects.find(ids[i]); object != objects.end()) {
      found.insert(*object);
    }
  }
}

api::GetObjects::Reply ObjectCache::get(const remote::Session& main, api::GetObjects call) {
  // The more callers there are, the smaller their replies, which bounds the memory.
  constexpr std::uint64_t kBytesForAll = 32 << 20;
  constexpr std::uint64_t kMinBytes = 256 << 10;
  const std::uint64_t bytes = std::max(kMinBytes, kBytesForAll / ++callers_);
  const AtExit counted([this] { --callers_; });
  std::vector<Id>& ids = call.ids;
  ids.resize(std::min<std::size_t>(ids.size(), main.call(api::AllowObjects{ids, bytes}).count));

  Objects found;
  read(ids, found);
  std::vector<Id> absent;
  std::ranges::copy_if(ids, std::back_inserter(absent),
                       [&](const Id& id) { return !found.contains(id); });
  if (!absent.empty()) {
    download_once(main, absent, found);
  }
  if (!ids.empty() && !found.contains(ids[0])) {
    download(main, {ids[0]}, found);
  }

  api::GetObjects::Reply reply;
  for (auto id = ids.begin(); id != ids.end() && found.contains(*id); ++id) {
    const bool is_asked_again = std::find(id + 1, ids.end(), *id) != ids.end();
    reply.objects.push_back(is_asked_again ? found.at(*id) : std::move(found.at(*id)));
  }
  return reply;
}

void ObjectCache::put(const remote::Session& main, const api::PutObjects& call) {
  call_in_turn(uploads_, main, call);
  std::deque<api::Object> patched;
  std::vector<const api::Object*> sent;
  for (const api::Object& object : call.objects) {
    // The main server has accepted the patch. Without its base, the first reader fetches the
    // result.
    if (object.needs_previous) {
      Objects bases;
      read({object.previous}, bases);
      for (const auto& [id, base] : bases) {
        sent.push_back(&patched.emplace_back(api::without_patch(object, api::unpack_object(base))));
      }
      continue;
    }
    // A frame may be padded, and would then cost every later reader more.
    if (object.data.size() <= object.size) {
      sent.push_back(&object);
    }
  }
  keep(sent);
}

}  // namespace flr::server
