// What monitoring asks: whether the server is ready, and its metrics.
#include <mutex>

#include "flr-server/log.h"
#include "flr-server/service/service.h"
#include "flr-server/timed_lock.h"
#include "lib/api/collection_calls.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

// Returns what is wrong, in words for a stranger, or nothing.
std::string examine_data_folder(const Caller& caller) {
  try {
    caller.accounts().users.find("");
    if (caller.settings().is_read_only) {
      return "";
    }
    if (is_down_to_reserve(caller.paths().collections())) {
      return "its disk is full, but for the reserve";
    }
    replace_file(caller.paths().run() / "ready", "written to test the disk\n");
    return "";
  } catch (const std::exception& exception) {
    log_event(LogEvent::kCallFailed,
              {{"method", api::CheckReady::kName}, {"error", as_error(exception).summary()}});
    return "its data folder cannot be read or written";
  }
}

api::CheckReady::Reply check_ready(const Caller& caller, api::CheckReady& /*call*/) {
  // Anyone may ask, so the disk is tried at most once a second, and nobody waits long for another's
  // try.
  static std::timed_mutex mutex;
  static std::int64_t tried = 0;
  static std::string problem;
  const std::unique_lock lock = lock_within(mutex, std::chrono::seconds(1));
  if (lock && tried != now_seconds()) {
    problem = examine_data_folder(caller);
    tried = now_seconds();
  }
  if (!lock || !problem.empty()) {
    throw Error(Code::kBusy, "the server is not ready", lock ? problem : "its disk does not answer",
                "see the server's log");
  }
  return {caller.settings().is_read_only};
}

api::ReadMetrics::Reply read_metrics(const Caller& caller, api::ReadMetrics& /*call*/) {
  if (!caller.user->admin || !caller.user->limit.collection.empty()) {
    throw Error(Code::kForbidden, "only an admin of the server may read its metrics", "",
                "use a token of theirs, which may be limited to the role read");
  }
  return {caller.metrics()};
}

}  // namespace

void add_health_methods(Service& service) {
  service.add(check_ready);
  service.add(read_metrics);
}

}  // namespace flr::server
