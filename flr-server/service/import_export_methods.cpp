// Importing and exporting whole histories.
#include <fmt/core.h>

#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "flr-server/service/staged_changes.h"
#include "flr-server/store/export.h"
#include "flr-server/store/import.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

api::ImportRevisions::Reply import_revision_page(const Caller& caller, api::ImportRevisions& call) {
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

api::ImportRefs::Reply import_ref_page(const Caller& caller, api::ImportRefs& call) {
  check_page_size(call.refs.size(), "refs");
  api::ImportRefs::Reply reply = caller.collection().write(
      [&](Store& store) { return import_refs(store, call, caller.name()); });
  caller.comments().wake();
  caller.notify_of_events();
  caller.audit(call.force ? AuditEvent::kImportForced : AuditEvent::kImport,
               count_of(reply.moved, "ref"));
  return reply;
}

api::ExportRefs::Reply export_ref_page(const Caller& caller, api::ExportRefs& call) {
  return caller.collection().read([&](Store& store) { return export_refs(store, call.offset); });
}

api::ExportRevisions::Reply export_revision_page(const Caller& caller, api::ExportRevisions& call) {
  return caller.collection().read([&](Store& store) { return export_revisions(store, call); });
}

}  // namespace

void add_import_export_methods(Service& service) {
  service.add(import_revision_page);
  service.add(import_ref_page);
  service.add(export_ref_page);
  service.add(export_revision_page);
}

}  // namespace flr::server
