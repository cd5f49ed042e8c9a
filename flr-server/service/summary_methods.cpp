// Sizes, activity, and the search for a file by its name.
#include "flr-server/service/service.h"
#include "flr-server/store/file_search.h"
#include "lib/api/summary_calls.h"

namespace flr::server {
namespace {

api::Statistics::Reply read_statistics(const Caller& caller, api::Statistics& /*call*/) {
  constexpr std::int64_t kWeeks = 52;
  constexpr std::int64_t kDaysPerWeek = 7;
  return caller.collection().read([&](Store& store) {
    const std::int64_t last_day = store.activity.last_day();
    api::Statistics::Reply reply{
        .revisions = store.history.count(),
        .stored_bytes = store.database.page_count() * store.database.page_size(),
        .committed_bytes = store.activity.total_bytes(),
        .weeks = std::vector<std::uint64_t>(kWeeks),
        .end = last_day * api::kDaySeconds};
    for (const auto [day, revisions] :
         store.activity.days_after(last_day - kDaysPerWeek * kWeeks)) {
      const std::int64_t weeks_ago = (last_day - day) / kDaysPerWeek;
      reply.weeks.at(kWeeks - 1 - weeks_ago) += revisions;
    }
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
