// Uploading and downloading content.
#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "lib/api/object_calls.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

api::FindMissing::Reply find_missing(const Caller& caller, api::FindMissing& call) {
  check_page_size(call.ids.size(), "ids");
  caller.collection().read([&](Store& store) {
    std::erase_if(call.ids, [&](const Id& id) {
      return id.kind() == ObjectKind::kRevision ? store.history.number(id).has_value()
                                                : store.objects.contains(id);
    });
  });
  return {std::move(call.ids)};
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
  const std::vector<PreparedObject> prepared = caller.collection().read(
      [&](Store& store) { return store.objects.prepare(std::move(call.objects)); });
  caller.collection().insert(prepared);
  return {};
}

api::GetObjects::Reply get_objects(const Caller& caller, api::GetObjects& call) {
  check_page_size(call.ids.size(), "ids");
  api::GetObjects::Reply reply;
  caller.collection().read([&](Store& store) {
    std::uint64_t bytes = 0;
    for (auto id = call.ids.begin(); id != call.ids.end() && bytes < api::kBatchBytes; ++id) {
      try {
        reply.objects.push_back(store.objects.read_packed(*id));
      } catch (const Error&) {
        if (reply.objects.empty()) {
          throw;
        }
        return;
      }
      bytes += reply.objects.back().size;
    }
  });
  return reply;
}

}  // namespace

void add_object_methods(Service& service) {
  service.add(find_missing);
  service.add(put_objects);
  service.add(get_objects);
}

}  // namespace flr::server
