#include "flr-server/service/housekeeping.h"

#include <fmt/format.h>

#include "flr-server/maintenance/packing.h"
#include "flr-server/maintenance/retention.h"
#include "flr-server/periodic.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

using Clock = std::chrono::steady_clock;

class Packer {
 public:
  explicit Packer(Site& site) : site_(site) {}

  // The collections take turns, a pack each.
  void operator()(const std::stop_token& stop) {
    for (bool has_more = true; has_more && !stop.stop_requested();) {
      has_more = false;
      for (const std::string& name : site_.collections.names()) {
        has_more |= !stop.stop_requested() && visit(name);
      }
    }
  }

 private:
  struct State {
    std::optional<std::uint64_t> writes;  // The collection's, when it last had nothing to pack.
    Clock::time_point due = Clock::now() + std::chrono::minutes(1);
    bool has_failed = false;
  };

  bool visit(const std::string& name) {
    Collection& collection = site_.collections.open(name);
    State& state = states_[&collection];
    const std::uint64_t writes = collection.writes();
    const bool is_urgent =
        std::cmp_greater_equal(collection.backlog.load(), kPackBytes) && !state.has_failed;
    const bool is_due = Clock::now() >= state.due && state.writes != writes;
    if (!is_urgent && !is_due) {
      return false;
    }
    try {
      if (pack_some(collection)) {
        return true;
      }
      state = {.writes = writes};
    } catch (const std::exception& exception) {
      log_event(LogEvent::kPackingFailed,
                {{"collection", name}, {"error", as_error(exception).summary()}});
      state = {.has_failed = true};
    }
    return false;
  }

  Site& site_;
  std::map<const Collection*, State> states_;
};

// As a job, so that it never runs beside a purge, a compaction or a move.
void retain_in(Site& site, const CatalogEntry& entry, const std::stop_token& stop) {
  Collection& collection = site.collections.open(entry.name);
  const auto rules_now = [&collection] {
    return collection.read([](Store& store) { return store.retention.all(); });
  };
  if (rules_now().empty()) {
    return;
  }
  const auto prepare = [&] {
    return [&collection, rules = rules_now()](const ReportProgress& progress) {
      return apply_retention(collection, rules, true, progress);
    };
  };
  const std::string key = api::new_key();
  api::JobReport report;
  while (!report.finished && !stop.stop_requested()) {
    report = site.jobs.start_or_poll(entry.file, key, prepare);
  }
  if (report.finished && report.objects > 0) {
    const std::string detail =
        fmt::format("by the rules of retention: {}, {}", count_of(report.versions, "version"),
                    human_bytes(report.bytes));
    site.accounts.audit.add_own(AuditEvent::kPurge, detail, entry.name);
  }
}

}  // namespace

std::jthread start_packing(Site& site) {
  return run_periodically(std::chrono::seconds(1), Packer(site));
}

std::jthread start_retention(Site& site, std::chrono::seconds interval) {
  const auto retain_in_all = [&site](const std::stop_token& stop) {
    for (const Collections::Entry& entry : site.collections.entries()) {
      try {
        if (!entry->is_archived && entry->erase_at == 0 && !stop.stop_requested()) {
          retain_in(site, *entry, stop);
        }
      } catch (const std::exception& exception) {
        log_event(LogEvent::kHousekeepingFailed,
                  {{"collection", entry->name}, {"error", as_error(exception).summary()}});
      }
    }
  };
  return run_periodically(interval, retain_in_all,
                          std::min<std::chrono::seconds>(interval, std::chrono::hours(1)));
}

}  // namespace flr::server
