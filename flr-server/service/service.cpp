#include "flr-server/service/service.h"

#include <algorithm>

#include "flr-server/log.h"
#include "flr-server/service/original_methods.h"
#include "lib/base/text.h"
#include "lib/cli/hints.h"

namespace flr::server {
namespace {

// All other calls change things only through a CollectionView, which refuses that in maintenance.
bool manages(api::Need need) {
  return need == api::Need::kLogin || need == api::Need::kSiteAdmin || need == api::Need::kAdmin;
}

// Whether a failed call belongs in the server's log. A user's own mistakes do not.
bool is_notable(Code code) {
  return code == Code::kFailed || code == Code::kCorrupt || code == Code::kNoSpace ||
         code == Code::kNewerFormat || code == Code::kBusy || code == Code::kForbidden;
}

}  // namespace

Service::Service(Site& site) : site_(site) {
  add_account_methods(*this);
  add_group_methods(*this);
  add_collection_methods(*this);
  add_access_methods(*this);
  add_object_methods(*this);
  add_history_methods(*this);
  add_commit_methods(*this);
  add_branch_methods(*this);
  add_lock_methods(*this);
  add_fetch_methods(*this);
  add_merge_methods(*this);
  add_shelf_methods(*this);
  add_note_methods(*this);
  add_stale_methods(*this);
  add_search_methods(*this);
  add_discussion_methods(*this);
  add_protection_methods(*this);
  add_review_edit_methods(*this);
  add_review_methods(*this);
  add_review_merge_methods(*this);
  add_inbox_methods(*this);
  add_webhook_methods(*this);
  add_summary_methods(*this);
  add_import_export_methods(*this);
  add_maintenance_methods(*this);
  add_storage_methods(*this);
  add_health_methods(*this);
  add_event_methods(*this);
  add_preview_methods(*this);
  // It has no type of its own: its arguments and result are those of the method that it names.
  methods_.push_back(
      {"flr.callOriginal", api::Need::kAnyToken, [this](const Caller& caller, api::Value& request) {
         return call_original(*this, caller, request);
       }});
}

api::Value Service::handle(nymph::Peer& peer, std::string_view name, api::Value& request) const {
  const auto start = std::chrono::steady_clock::now();
  std::string_view counted_as = "unknown";
  api::Envelope envelope;
  try {
    const Method& method =
        methods_.at(std::ranges::find(methods_, name, &Method::name) - methods_.begin());
    counted_as = method.name;
    api::decode(request, envelope);
    const Caller caller = Caller::admit(site_, peer, envelope, method.need);
    if (manages(method.need) && !method.only_reads) {
      caller.require_no_maintenance();
    }
    api::Value result = method.run(caller, request);
    site_.metrics.count_call(counted_as, std::chrono::steady_clock::now() - start, std::nullopt);
    return result;
  } catch (const std::exception& exception) {
    const Error error = as_error(exception);
    site_.metrics.count_call(counted_as, std::chrono::steady_clock::now() - start, error.code());
    if (is_notable(error.code())) {
      log_event(LogEvent::kCallFailed, {{"method", name},
                                        {"from", peer.name()},
                                        {"collection", envelope.collection},
                                        {"error", error.summary()}});
    }
    return api::error_result(cli::with_terminal_hint(error));
  }
}

nymph::Registry Service::registry() const {
  nymph::Registry registry;
  add_original_methods(registry, *this, site_.accounts.tokens);
  for (const Method& method : methods_) {
    registry.add({std::string(method.name), {nymph::Type::kStruct}, nymph::Type::kStruct},
                 [this, name = method.name](nymph::Peer& peer, nymph::Array& arguments) {
                   return handle(peer, name, arguments[0]);
                 });
  }
  return registry;
}

}  // namespace flr::server
