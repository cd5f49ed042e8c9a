// What a client asks so that a merge, an update or a rejoin comes out right.
#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "flr-server/store/backout_search.h"
#include "flr-server/store/hidden_changes.h"
#include "flr-server/store/past_versions.h"
#include "flr-server/store/visible.h"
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

api::Done check_hidden_merge(const Caller& caller, api::CheckHiddenMerge& call) {
  if (caller.sight() == nullptr) {
    return {};
  }
  caller.collection().unfiltered().read([&](Store& store) {
    const auto changes =
        hidden_changes_of_merge(store, *caller.sight(), store.refs.head(call.branch), call.merged);
    // As for any file that they may not write, only a side branch can take it from them.
    if (!changes.empty() && call.branch == store.settings.default_branch()) {
      throw refused_over_hidden_files();
    }
  });
  return {};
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
    std::erase_if(call.ids, [&](const Id& id) {
      return is_visible_object(store, id) && store.objects.find_unpurged(id).has_value();
    });
  });
  return {std::move(call.ids)};
}

}  // namespace

void add_merge_methods(Service& service) {
  service.add(had_versions);
  service.add(check_hidden_merge);
  service.add(list_backouts);
  service.add(find_revisions);
  service.add(find_gone);
}

}  // namespace flr::server
