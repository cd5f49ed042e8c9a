// The list of collections, and the first page of each.
#include "fcgi/pages/pages.h"
#include "lib/api/account_calls.h"
#include "lib/base/clock.h"
#include "lib/base/text.h"

namespace flr::web {

Response home_page(Visit& visit) {
  nymph::Array rows;
  for (const api::CollectionInfo& info : visit.session().call(api::ListCollections{}).collections) {
    rows.emplace_back(nymph::Struct{{"name", info.name},
                                    {"link", "/c/" + url_escape(info.name)},
                                    {"access", info.is_public ? "public" : "private"},
                                    {"revisions", count_of(info.revisions, "revision")},
                                    {"age", info.revisions > 0 ? age(info.changed) : ""}});
  }
  return visit.page("home", "Collections",
                    {{"collections", std::move(rows)}, {"server", visit.site.url}});
}

Response overview_page(Visit& visit) {
  constexpr std::uint64_t kItemsShown = 100;
  constexpr std::uint64_t kRevisionsShown = 5;
  const api::Session session = visit.session();
  const std::uint64_t head = visit.revision().number;
  const auto root = session.call(api::Browse{.revision = head, .limit = kItemsShown});

  nymph::Array recent;
  for (const api::Revision& revision :
       session.call(api::Log{.revision = head, .limit = kRevisionsShown}).revisions) {
    recent.emplace_back(revision_row(visit, revision));
  }
  return visit.page("overview", "Overview",
                    {{"url", visit.site.url + '/' + session.collection()},
                     {"items", folder_rows(visit, "", root.items)},
                     {"more_items", root.total - root.items.size()},
                     {"revisions", std::move(recent)}});
}

}  // namespace flr::web
