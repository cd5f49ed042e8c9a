// What a client asks so that a merge, an update or a rejoin comes out right.
#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "flr-server/store/backout_search.h"
#include "flr-server/store/past_versions.h"
#include "lib/api/merge_calls.h"

namespace flr::server {
namespace {

api::HadVersions::Reply had_versions(const Caller& caller, api::HadVersions& call) {
  check_page_size(call.versions.size(), "versions");
  return caller.collection().read([&](Store& store) {
    const Ancestry own = store.history.ancestry(call.revision);
    const Ancestry other = store.history.ancestry(call.other);
    api::HadVersions::Reply reply;
    for (const api::FileVersion& version : call.versions) {
      if (has_had_version(store, own, other, version)) {
        reply.paths.push_back(version.path);
      }
    }
    return reply;
  });
}

api::Backouts::Reply list_backouts(const Caller& caller, api::Backouts& call) {
  return caller.collection().read([&](Store& store) {
    return api::Backouts::Reply{backouts_between(store, call.mine, call.theirs)};
  });
}

api::FindRevisions::Reply find_revisions(const Caller& caller, api::FindRevisions& call) {
  check_page_size(call.ids.size(), "ids");
  return caller.collection().read([&](Store& store) {
    api::FindRevisions::Reply reply;
    for (const Id& id : call.ids) {
      if (const auto number = store.history.number(id)) {
        reply.revisions.push_back({*number, id});
      }
    }
    return reply;
  });
}

api::FindGone::Reply find_gone(const Caller& caller, api::FindGone& call) {
  check_page_size(call.ids.size(), "ids");
  caller.collection().read([&](Store& store) {
    std::erase_if(call.ids,
                  [&](const Id& id) { return store.objects.find_unpurged(id).has_value(); });
  });
  return {std::move(call.ids)};
}

}  // namespace

void add_merge_methods(Service& service) {
  service.add(had_versions);
  service.add(list_backouts);
  service.add(find_revisions);
  service.add(find_gone);
}

}  // namespace flr::server
