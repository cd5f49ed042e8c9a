// The list of collections.
#include "flr-server/service/service.h"
#include "lib/api/account_calls.h"

namespace flr::server {
namespace {

api::ListCollections::Reply list_collections(const Caller& caller, api::ListCollections& /*call*/) {
  return {caller.readable_collections()};
}

api::Done create_collection(const Caller& caller, api::CreateCollection& call) {
  caller.create_collection(call.is_public);

  // An audit entry names its collection only if the caller has a role there.
  Caller creator = caller;
  creator.role = api::Role::kAdmin;
  creator.audit(AuditEvent::kCollectionCreated, call.is_public ? "public" : "private");
  return {};
}

}  // namespace

void add_collection_methods(Service& service) {
  service.add(list_collections);
  service.add(create_collection);
}

}  // namespace flr::server
