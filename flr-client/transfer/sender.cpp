#include "flr-client/transfer/sender.h"

#include <algorithm>
#include <unordered_set>

#include "lib/base/task_pool.h"

namespace flr::client {
namespace {

void send_batch(const api::Session& session, Originals& originals, std::span<const Outgoing> batch,
                std::size_t bytes) {
  // Asking costs a round trip, which a few small objects are not worth.
  constexpr std::size_t kWorthAsking = 128 << 10;
  std::vector<Id> ids;
  for (const Outgoing& object : batch) {
    ids.push_back(object.id);
  }
  if (bytes > kWorthAsking) {
    ids = session.call(api::FindMissing{std::move(ids)}).ids;
  }
  std::unordered_set<Id> missing(ids.begin(), ids.end());

  api::PutObjects upload;
  std::vector<api::Object> kept;
  for (const Outgoing& object : batch) {
    const bool is_missing = missing.erase(object.id) > 0;
    if (!is_missing && !object.keep_original) {
      continue;
    }
    api::Object packed = api::pack_object(object.id, object.bytes);
    packed.previous = object.previous;
    if (object.keep_original) {
      kept.push_back(packed);
    }
    if (is_missing) {
      upload.objects.push_back(std::move(packed));
    }
  }
  if (!upload.objects.empty()) {
    session.call(std::move(upload));
  }
  originals.add(kept);
}

}  // namespace

void send_objects(const api::Session& session, Originals& originals,
                  std::span<const Outgoing> objects) {
  while (!objects.empty()) {
    std::size_t count = 0;
    std::size_t bytes = 0;
    for (; count < std::min(objects.size(), api::kBatchObjects) && bytes < api::kBatchBytes;
         ++count) {
      bytes += objects[count].bytes.size();
    }
    send_batch(session, originals, objects.first(count), bytes);
    objects = objects.subspan(count);
  }
}

std::size_t transfer_threads() {
  return std::min<std::size_t>(core_count() + 2, 8);
}

}  // namespace flr::client
