// Checking, compacting and purging stored content.
#include <fmt/format.h>

#include "flr-server/log.h"
#include "flr-server/maintenance/compact.h"
#include "flr-server/maintenance/purge.h"
#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "flr-server/store/visible.h"
#include "lib/base/at_exit.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

api::CheckObjects::Reply check_stored(const Caller& caller, api::CheckObjects& call) {
  check_page_size(call.ids.size(), "ids");
  api::CheckObjects::Reply reply;
  std::vector<Id> misjudged;
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  caller.collection().read([&](Store& store) {
    while (reply.done < call.ids.size() && std::chrono::steady_clock::now() < end) {
      const Id& id = call.ids[reply.done++];
      const auto row = is_visible_object(store, id) ? store.objects.find(id) : std::nullopt;
      if (!row) {
        reply.absent.push_back(id);
      } else if (row->state != ObjectState::kPurged) {
        const bool is_damaged = !store.objects.is_readable(*row);
        if (is_damaged) {
          reply.damaged.push_back(id);
        }
        if (is_damaged != (row->state == ObjectState::kDamaged)) {
          misjudged.push_back(id);
        }
      }
    }
  });
  if (misjudged.empty()) {
    return reply;
  }

  // They may have been healed or purged since.
  caller.collection().write([&](Store& store) {
    for (const Id& id : misjudged) {
      if (const auto row = store.objects.find_unpurged(id)) {
        const bool is_sound = store.objects.is_readable(*row);
        store.objects.set_state(row->number,
                                is_sound ? ObjectState::kSound : ObjectState::kDamaged);
      }
    }
  });
  log_event(LogEvent::kObjectsChecked, {{"collection", caller.envelope.collection},
                                        {"damaged", std::to_string(reply.damaged.size())}});
  return reply;
}

api::JobReport compact(const Caller& caller, api::Compact& call) {
  return caller.start_or_poll_job(call.key, [&] {
    log_event(LogEvent::kCompacting,
              {{"user", caller.name()}, {"collection", caller.envelope.collection}});
    return [&collection = caller.whole_collection(),
            age = call.older_than](const ReportProgress& progress) {
      return compact_collection(collection, age, progress);
    };
  });
}

std::string describe_purge(const api::Purge& call) {
  return fmt::format("'{}'{}{}{}", fmt::join(call.paths, "', '"),
                     call.before ? ", before " + rfc3339(*call.before) : "",
                     call.secret ? ", as a secret" : "", call.heads ? ", with heads" : "");
}

api::JobReport purge(const Caller& caller, api::Purge& call) {
  check_page_size(call.paths.size(), "paths");
  return caller.start_or_poll_job(call.key, [&] {
    check_purge(caller.whole_collection(), call);
    if (call.apply) {
      require_not_frozen(caller.frozen());
      caller.audit(AuditEvent::kPurge, describe_purge(call));
    }
    return [&collection = caller.whole_collection(), &comments = caller.whole_index(),
            &previews = caller.previews(), call](const ReportProgress& progress) {
      // Previews are forgotten before, in case of a kill, and after, since more may have been made.
      const auto forget_previews = [&] {
        if (call.apply) {
          previews.forget_all();
        }
      };
      forget_previews();
      const AtExit afterwards(forget_previews);
      return purge_content(collection, comments, call, progress);
    };
  });
}

}  // namespace

void add_maintenance_methods(Service& service) {
  service.add(check_stored);
  service.add(compact);
  service.add(purge);
}

}  // namespace flr::server
