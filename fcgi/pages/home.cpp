// The home page: recent revisions of all collections, and the visitor's own locks and notes.
#include "fcgi/pages/pages.h"
#include "fcgi/views/note_row.h"
#include "fcgi/views/rows.h"
#include "lib/api/inbox_calls.h"
#include "lib/base/text.h"
#include "lib/remote/reading.h"

namespace flr::web {
namespace {

constexpr std::size_t kRowsShown = 12;

// The rows of the page, gathered from all collections.
struct HomeLists {
  std::vector<std::pair<std::int64_t, Data>> revisions;  // Each with its time, for sorting.
  nymph::Array locks;
  nymph::Array notes;
  nymph::Array note_counts;  // For each collection in which the visitor has notes.
  nymph::Array broken;       // For each collection, the visitor's locks that an admin has broken.
  nymph::Array waiting;      // The reviews that wait for the visitor.
  std::size_t unread = 0;    // Of the items in their inbox.
};

Data in_collection(Data row, const std::string& name) {
  row.set("where", name);
  return row;
}

void add_visitors_items(Visit& visit, const remote::Session& session, HomeLists& lists) {
  const std::string& name = session.collection();
  for (const api::LockInfo& lock : remote::all_locks(session)) {
    if (lock.user == visit.account().user && lists.locks.size() < api::kPageItems) {
      lists.locks.emplace_back(in_collection(lock_row(visit, name, lock), name));
    }
  }
  lists.broken.emplace_back(in_collection(broken_locks_data(session, ""), name));
  const api::ReadInbox::Reply inbox = session.call(api::ReadInbox{});
  for (const api::Review& review : inbox.waiting) {
    lists.waiting.emplace_back(review_row(name, review));
  }
  lists.unread += inbox.items.size();

  const api::ListNotes mine{.revision = session.call(api::Resolve{}).revision.number,
                            .limit = kRowsShown,
                            .user = visit.account().user,
                            .is_aside = true};
  const api::ListNotes::Reply notes = session.call(mine);
  if (notes.total > 0) {
    lists.note_counts.emplace_back(in_collection({{"count", count_of(notes.total, "note")}}, name));
  }
  for (const api::NoteInfo& note : notes.items) {
    lists.notes.emplace_back(in_collection(note_row(name, "", note), name));
  }
}

}  // namespace

Response home_page(Visit& visit) {
  std::vector<api::CollectionInfo> collections = visit.call(api::ListCollections{}).collections;
  std::ranges::stable_sort(collections, std::greater<>(), &api::CollectionInfo::changed);
  HomeLists lists;
  for (std::size_t i = 0; i < collections.size(); ++i) {
    const remote::Session session = visit.session_on(collections[i].name);
    try {
      const api::Log newest{.limit = kRowsShown, .all_branches = true};
      for (const api::Revision& revision :
           i < kRowsShown ? session.call(newest).revisions : std::vector<api::Revision>()) {
        lists.revisions.emplace_back(
            revision.committer.time,
            in_collection(revision_row(session.collection(), revision), session.collection()));
      }
      if (!visit.account().user.empty()) {
        add_visitors_items(visit, session, lists);
      }
    } catch (const Error& error) {
      // An error in one collection must not hide the others. That collection's own pages report it.
      if (error.code() == Code::kUnavailable) {
        throw;
      }
    }
  }
  std::ranges::stable_sort(lists.revisions, std::greater<>(),
                           &std::pair<std::int64_t, Data>::first);
  lists.revisions.resize(std::min(lists.revisions.size(), kRowsShown));
  lists.notes.resize(std::min(lists.notes.size(), kRowsShown));

  const auto collection_row = [](const api::CollectionInfo& info) {
    return Data{
        {"name", info.name},
        {"access", info.is_public ? "public" : "private"},
        {"archived", info.is_archived},
        {"size", count_of(info.revisions, "revision")},
        {"time", info.revisions > 0 ? nymph::Value(time_data(info.changed)) : nymph::Value()}};
  };
  return visit.page(
      "home", "Home",
      {{"collections", rows_of(collections, collection_row)},
       {"revisions", rows_of(lists.revisions, [](const auto& timed) { return timed.second; })},
       {"locks", std::move(lists.locks)},
       {"notes", std::move(lists.notes)},
       {"note_counts", std::move(lists.note_counts)},
       {"broken", std::move(lists.broken)},
       {"reviews", std::move(lists.waiting)},
       {"unread", lists.unread == 0 ? "" : count_of(lists.unread, "unread item")},
       {"downloads", client_downloads_data(visit.site)}});
}

}  // namespace flr::web
