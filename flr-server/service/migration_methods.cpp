// Importing and exporting whole histories.
#include <fmt/core.h>

#include "flr-server/service/service.h"
#include "flr-server/store/migration.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

api::ImportRevisions::Reply take_revisions(const Caller& caller, api::ImportRevisions& call) {
  check_page_size(call.revisions.size(), "revisions");
  if (call.revisions.empty()) {
    return {};
  }
  take_staged(caller.peer, call.key, call.staged, call.revisions[0].changes);

  // Other writers wait for this transaction, so it ends early rather than late.
  api::ImportRevisions::Reply reply;
  caller.collection().write(Growth::kLarge, [&](Store& store) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
    do {
      import_revision(store, std::move(call.revisions[reply.done++]), caller.name());
    } while (reply.done < call.revisions.size() && std::chrono::steady_clock::now() < end);
  });
  return reply;
}

api::ImportRefs::Reply take_refs(const Caller& caller, api::ImportRefs& call) {
  check_page_size(call.refs.size(), "refs");
  api::ImportRefs::Reply reply = caller.collection().write(
      [&](Store& store) { return import_refs(store, call, caller.name()); });
  caller.comments().wake();
  caller.site.bell.ring();
  caller.audit(call.force ? "import-forced" : "import", count_of(reply.moved, "ref"));
  return reply;
}

api::ExportRefs::Reply give_refs(const Caller& caller, api::ExportRefs& call) {
  return caller.collection().read([&](Store& store) { return export_refs(store, call.offset); });
}

api::ExportRevisions::Reply give_revisions(const Caller& caller, api::ExportRevisions& call) {
  return caller.collection().read([&](Store& store) { return export_revisions(store, call); });
}

}  // namespace

void add_migration_methods(Service& service) {
  service.add(take_revisions);
  service.add(take_refs);
  service.add(give_refs);
  service.add(give_revisions);
}

}  // namespace flr::server
