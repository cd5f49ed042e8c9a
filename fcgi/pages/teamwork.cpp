// The lists of locks and of discussions.
#include "fcgi/pages/pages.h"
#include "fcgi/views/rows.h"

namespace flr::web {

Response locks_page(Visit& visit) {
  constexpr std::size_t kLocksAPage = 200;
  std::vector<api::LockInfo> locks = visit.call(api::ListLocks{visit.field("after")}).locks;
  if (locks.size() > kLocksAPage) {
    locks.resize(kLocksAPage);
    visit.next_page = visit.link_with({{"after", locks.back().path}});
  }
  return visit.page("locks", "Locks", {{"locks", rows_of(locks, [&](const api::LockInfo& lock) {
                                          return lock_row(visit, visit.collection(), lock);
                                        })}});
}

Response discussions_page(Visit& visit) {
  constexpr std::uint64_t kDiscussionsAPage = 30;
  const auto found = visit.call(
      api::ListDiscussions{0, !visit.flag("all"), visit.number("offset"), kDiscussionsAPage});
  note_next_offset(visit, found.items.size(), found.total);
  return visit.page("discussions", "Discussions",
                    {{"discussions", rows_of(found.items,
                                             [&](const api::Discussion& each) {
                                               return discussion_of(visit, each);
                                             })},
                     {"all", visit.flag("all")}});
}

}  // namespace flr::web
