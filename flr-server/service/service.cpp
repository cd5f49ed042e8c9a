#include "flr-server/service/service.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-server/log.h"
#include "flr-server/service/original_methods.h"
#include "lib/base/text.h"
#include "lib/cli/hints.h"

namespace flr::server {
namespace {

// What an admin should hear of. A user's own mistakes are not notable.
bool is_notable(Code code) {
  return code == Code::kFailed || code == Code::kCorrupt || code == Code::kNoSpace ||
         code == Code::kNewerFormat || code == Code::kBusy || code == Code::kForbidden;
}

}  // namespace

Service::Service(Site& site) : site_(site) {
  add_account_methods(*this);
  add_collection_methods(*this);
  add_access_methods(*this);
  add_object_methods(*this);
  add_history_methods(*this);
  add_commit_methods(*this);
  add_branch_methods(*this);
  add_lock_methods(*this);
  add_merge_methods(*this);
  add_shelf_methods(*this);
  add_note_methods(*this);
  add_stale_methods(*this);
  add_search_methods(*this);
  add_discussion_methods(*this);
  add_summary_methods(*this);
  add_migration_methods(*this);
  add_care_methods(*this);
  // It has no type of its own: its arguments and result are those of the method that it names.
  methods_.push_back(
      {"flr.callOriginal", api::Need::kLogin, [this](const Caller& caller, api::Value& request) {
         return call_original(*this, caller, request);
       }});
}

api::Value Service::handle(nymph::Peer& peer, std::string_view name, api::Value& request) const {
  api::Envelope envelope;
  try {
    const Method& method =
        methods_.at(std::ranges::find(methods_, name, &Method::name) - methods_.begin());
    api::decode(request, envelope);
    return method.run(admit(site_, peer, envelope, method.need), request);
  } catch (const std::exception& exception) {
    const Error error = as_error(exception);
    if (is_notable(error.code())) {
      log_event("call-failed", {{"method", name},
                                {"from", peer.name()},
                                {"collection", envelope.collection},
                                {"error", error.summary()}});
    }
    return api::error_result(cli::with_terminal_hint(error));
  }
}

nymph::Registry Service::registry() const {
  nymph::Registry registry;
  add_original_methods(registry, *this, site_);
  for (const Method& method : methods_) {
    registry.add({std::string(method.name), {nymph::Type::kStruct}, nymph::Type::kStruct},
                 [this, name = method.name](nymph::Peer& peer, nymph::Array& arguments) {
                   return handle(peer, name, arguments[0]);
                 });
  }
  return registry;
}

void check_page_size(std::size_t count, std::string_view what) {
  if (count > api::kPageItems) {
    throw Error(Code::kTooLarge, fmt::format("one call takes at most {} {}", api::kPageItems, what),
                "", "split it into several");
  }
}

void check_label(const std::string& name, const std::string& failure) {
  // A number would hide a revision's, ':' writes a range, and '-' starts an option.
  constexpr std::size_t kMaxLabelBytes = 200;
  if (name.size() > kMaxLabelBytes || name.find_first_not_of("0123456789") == std::string::npos ||
      name[0] == '-' || name.find_first_of(": ") != std::string::npos || printable(name) != name) {
    throw Error(Code::kInvalid, failure,
                "a name is up to 200 bytes of printable UTF-8 without ':' or spaces, is not a "
                "number, and does not start with '-'",
                "choose another name");
  }
}

}  // namespace flr::server
