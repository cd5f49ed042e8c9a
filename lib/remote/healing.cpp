#include "lib/remote/healing.h"

#include <algorithm>
#include <unordered_set>

namespace flr::remote {

api::CheckObjects::Reply check_objects(const Session& session, std::span<const Id> ids) {
  api::CheckObjects::Reply all{.done = ids.size()};
  while (!ids.empty()) {
    const auto page = ids.first(std::min(ids.size(), api::kPageItems));
    const api::CheckObjects::Reply reply =
        session.call(api::CheckObjects{{page.begin(), page.end()}});
    all.damaged.insert(all.damaged.end(), reply.damaged.begin(), reply.damaged.end());
    all.absent.insert(all.absent.end(), reply.absent.begin(), reply.absent.end());
    ids = ids.subspan(std::clamp<std::size_t>(reply.done, 1, page.size()));
  }
  return all;
}

std::size_t heal_objects(const Session& session, std::span<const Outgoing> good) {
  std::vector<Id> ids;
  ids.reserve(good.size());
  for (const Outgoing& object : good) {
    ids.push_back(object.id);
  }
  api::CheckObjects::Reply found = check_objects(session, ids);
  std::erase_if(found.absent, [](const Id& id) { return id.kind() == ObjectKind::kTree; });
  std::unordered_set<Id> wanted(found.damaged.begin(), found.damaged.end());
  wanted.insert(found.absent.begin(), found.absent.end());

  std::vector<Outgoing> needed;
  for (const Outgoing& object : good) {
    if (wanted.erase(object.id) > 0) {
      needed.push_back({object.id, object.bytes});
    }
  }
  send_objects(session, needed);
  return needed.size();
}

}  // namespace flr::remote
