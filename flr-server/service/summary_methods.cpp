// Sizes, activity, and the search for a file by its name.
#include "flr-server/service/service.h"
#include "flr-server/store/file_search.h"
#include "lib/api/summary_calls.h"

namespace flr::server {
namespace {

constexpr std::int64_t kWeeks = 52;
constexpr std::int64_t kDaysPerWeek = 7;

// `days` are pairs of a day and its number of revisions.
void add_weeks(api::Statistics::Reply& reply, std::int64_t last_day, auto days) {
  reply.weeks.resize(kWeeks);
  reply.end = last_day * api::kDaySeconds;
  for (const auto& [day, revisions] : days) {
    if (const std::int64_t weeks_ago = (last_day - day) / kDaysPerWeek; weeks_ago < kWeeks) {
      reply.weeks.at(kWeeks - 1 - weeks_ago) += revisions;
    }
  }
}

// Any size would tell of the hidden files, so those stay 0.
api::Statistics::Reply visible_statistics(Store& store) {
  api::Statistics::Reply reply;
  std::map<std::int64_t, std::uint64_t> days;
  for (std::uint64_t number = 1, count = store.history.count(); number <= count; ++number) {
    if (store.history.is_visible(number)) {
      ++reply.revisions;
      ++days[store.history.summary(number).committer.time / api::kDaySeconds];
    }
  }
  add_weeks(reply, days.empty() ? 0 : days.rbegin()->first, days);
  return reply;
}

api::Statistics::Reply read_statistics(const Caller& caller, api::Statistics& /*call*/) {
  return caller.collection().read([&](Store& store) {
    if (store.lens != nullptr) {
      return visible_statistics(store);
    }
    const std::int64_t last_day = store.activity.last_day();
    api::Statistics::Reply reply{
        .revisions = store.history.count(),
        .stored_bytes = store.database.page_count() * store.database.page_size(),
        .committed_bytes = store.activity.total_bytes()};
    add_weeks(reply, last_day, store.activity.days_after(last_day - kDaysPerWeek * kWeeks));
    return reply;
  });
}

api::FindFiles::Reply find_files(const Caller& caller, api::FindFiles& call) {
  return search_file_names(caller.collection(), call);
}

}  // namespace

void add_summary_methods(Service& service) {
  service.add(read_statistics);
  service.add(find_files);
}

}  // namespace flr::server
