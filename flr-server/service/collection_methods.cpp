// The list of collections.
#include "flr-server/log.h"
#include "flr-server/service/service.h"
#include "lib/api/account_calls.h"

namespace flr::server {
namespace {

api::ListCollections::Reply list_collections(const Caller& caller, api::ListCollections& /*call*/) {
  Site& site = caller.site;
  api::ListCollections::Reply reply;
  for (const std::string& name : site.collections.names()) {
    const api::Role role = site.rights.role_of(caller.user, name);
    if (role == api::Role::kNone) {
      continue;
    }
    api::CollectionInfo info{name, site.rights.is_public(name), role};
    try {
      const Collection::Summary summary = site.collections.open(name).summary();
      info.revisions = summary.revisions;
      info.changed = summary.changed;
    } catch (const Error& error) {
      // One unreadable file must not hide the others. Using it shows the reason.
      log_event("collection-unreadable", {{"collection", name}, {"error", error.cause()}});
    }
    reply.collections.push_back(std::move(info));
  }
  return reply;
}

api::Done create_collection(const Caller& caller, api::CreateCollection& call) {
  const std::string& name = caller.envelope.collection;
  caller.site.collections.create(name, [&] {
    caller.site.rights.reset(name);
    caller.site.rights.set_public(name, call.is_public);
  });
  Caller creator = caller;
  creator.role = api::Role::kAdmin;
  creator.audit("collection-created", call.is_public ? "public" : "private");
  return {};
}

}  // namespace

void add_collection_methods(Service& service) {
  service.add(list_collections);
  service.add(create_collection);
}

}  // namespace flr::server
