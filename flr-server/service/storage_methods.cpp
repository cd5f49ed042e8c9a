// Where a collection's content is kept, and for how long.
#include <fmt/format.h>

#include "flr-server/maintenance/packing.h"
#include "flr-server/maintenance/retention.h"
#include "flr-server/service/service.h"
#include "lib/api/storage_calls.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

api::JobReport move_to(const Caller& caller, api::MoveContent& call) {
  if (!caller.user->admin || caller.user->limit.is_set()) {
    throw Error(Code::kForbidden, "only an admin of the server may do that", "",
                "ask one to do it");
  }
  return caller.start_or_poll_job(call.key, [&] {
    caller.audit(AuditEvent::kContentMoved, name_of(call.to));
    return [&collection = caller.whole_collection(), to = call.to](const ReportProgress& progress) {
      return move_content(collection, to, progress);
    };
  });
}

api::ListRetention::Reply list_retention(const Caller& caller, api::ListRetention& /*call*/) {
  return {caller.collection().read([](Store& store) { return store.retention.all(); })};
}

std::string describe_retention(const api::Retain& call) {
  if (!call.rule) {
    return "by the rules of retention";
  }
  const auto& [pattern, versions, days] = *call.rule;
  return call.off ? fmt::format("'{}' off", pattern)
                  : fmt::format("'{}' keeps {} and {}", pattern, count_of(versions, "version"),
                                count_of(days, "day"));
}

api::JobReport retain(const Caller& caller, api::Retain& call) {
  return caller.start_or_poll_job(call.key, [&] {
    const auto rules =
        caller.collection().read([&](Store& store) { return rules_after(store, call); });
    if (call.apply) {
      caller.collection().write([&](Store& store) { store.retention.replace_all(rules); });
      caller.audit(call.rule ? AuditEvent::kRetentionChanged : AuditEvent::kPurge,
                   describe_retention(call));
    }
    return [&collection = caller.whole_collection(), rules,
            apply = call.apply](const ReportProgress& progress) {
      return apply_retention(collection, rules, apply, progress);
    };
  });
}

}  // namespace

void add_storage_methods(Service& service) {
  service.add(move_to);
  service.add(list_retention);
  service.add(retain);
}

}  // namespace flr::server
