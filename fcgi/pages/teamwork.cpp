// The lists of locks and of discussions.
#include "fcgi/pages/pages.h"
#include "fcgi/views/rows.h"

namespace flr::web {

Response locks_page(Visit& visit) {
  constexpr std::size_t kLocksPerPage = 200;
  std::vector<api::LockInfo> locks = visit.call(api::ListLocks{visit.field("after")}).locks;
  if (locks.size() > kLocksPerPage) {
    locks.resize(kLocksPerPage);
    link_next_page(visit, "after", locks.back().path);
  }
  const auto row = [&](const api::LockInfo& lock) {
    return lock_row(visit, visit.collection(), lock);
  };
  Data data{{"locks", rows_of(locks, row)}, {"broken", broken_locks_data(visit.session(), "")}};
  make_live(visit, data);
  return visit.page("locks", "Locks", std::move(data));
}

Response discussions_page(Visit& visit) {
  constexpr std::uint64_t kDiscussionsPerPage = 30;
  const auto found = visit.call(
      api::ListDiscussions{0, !visit.flag("all"), visit.number("offset"), kDiscussionsPerPage});
  link_next_offset(visit, found.items.size(), found.total);
  const auto row = [&](const api::Discussion& each) { return discussion_data(visit, each); };
  return visit.page("discussions", "Discussions",
                    {{"discussions", rows_of(found.items, row)}, {"all", visit.flag("all")}});
}

}  // namespace flr::web
