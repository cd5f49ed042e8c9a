// Sizes, activity, and the search for a file by its name.
#include <set>

#include "flr-server/service/service.h"
#include "lib/api/summary_calls.h"
#include "lib/base/text.h"
#include "lib/content/tree_diff.h"

namespace flr::server {
namespace {

api::Statistics::Reply read_statistics(const Caller& caller, api::Statistics& /*call*/) {
  constexpr std::int64_t kWeeks = 52;
  constexpr std::int64_t kWeekSeconds = 7 * api::kDaySeconds;
  return caller.collection().read([&](Store& store) {
    sqlite::Database& database = store.database;
    api::Statistics::Reply reply{
        .revisions = store.history.count(),
        .stored_bytes = database.number("PRAGMA page_count").value() *
                        database.number("PRAGMA page_size").value(),
        .committed_bytes = database.number("SELECT sum(bytes) FROM activity").value_or(0),
        .weeks = std::vector<std::uint64_t>(kWeeks)};
    const auto last_day =
        static_cast<std::int64_t>(database.number("SELECT max(day) FROM activity").value_or(0));
    reply.end = last_day * api::kDaySeconds;
    for (auto rows = database.query("SELECT day, revisions FROM activity WHERE day > ?",
                                    last_day - 7 * kWeeks);
         rows.next();) {
      reply.weeks.at(kWeeks - 1 -
                     (reply.end - rows.integer(0) * api::kDaySeconds) / kWeekSeconds) +=
          rows.number(1);
    }
    return reply;
  });
}

api::FindFiles::Reply find_files(const Caller& caller, api::FindFiles& call) {
  constexpr std::size_t kMostFound = 200;
  const std::string text = folded(trim(call.text.substr(0, kMostPathBytes)));
  const std::vector<std::string_view> words = split(text, ' ');
  const auto holds_all = [&](std::string_view where) {
    return std::ranges::all_of(
        words, [&](std::string_view word) { return where.find(word) != std::string_view::npos; });
  };

  // A match in the name itself is better, and then a shorter path.
  std::set<std::tuple<bool, std::size_t, std::string>> best;
  api::FindFiles::Reply reply;
  caller.collection().read([&](Store& store) {
    diff_trees(store.objects, Id(), store.history.tree(call.revision), PathSet(), "",
               [&](Change file) {
                 if (const std::string path = folded(file.path); holds_all(path)) {
                   ++reply.total;
                   best.emplace(!holds_all(base_name(path)), path.size(), std::move(file.path));
                 }
                 if (best.size() > kMostFound) {
                   best.erase(std::prev(best.end()));
                 }
                 return true;
               });
  });
  for (const auto& found : best) {
    reply.paths.push_back(std::get<std::string>(found));
  }
  return reply;
}

}  // namespace

void add_summary_methods(Service& service) {
  service.add(read_statistics);
  service.add(find_files);
}

}  // namespace flr::server
