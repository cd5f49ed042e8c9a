// The first page: what is going on in all collections, and what waits for the visitor.
#include "fcgi/pages/pages.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"
#include "lib/remote/reading.h"

namespace flr::web {
namespace {

constexpr std::size_t kRowsShown = 12;

struct Digest {
  std::vector<std::pair<std::int64_t, Data>> revisions;
  nymph::Array locks;
  nymph::Array notes;
  nymph::Array broken;
};

Data in_collection(Data row, const std::string& name) {
  row.set("where", name);
  return row;
}

void add_own(Visit& visit, const remote::Session& session, Digest& digest) {
  const std::string& name = session.collection();
  for (const api::LockInfo& lock : remote::all_locks(session)) {
    if (lock.user == visit.account().user && digest.locks.size() < api::kPageItems) {
      digest.locks.emplace_back(in_collection(lock_row(visit, name, lock), name));
    }
  }
  for (const api::BrokenLock& lock : session.call(api::Open{}).broken) {
    digest.broken.emplace_back(Data{{"name", printable(lock.path)},
                                    {"where", name},
                                    {"breaker", lock.breaker},
                                    {"reason", lock.reason},
                                    {"time", time_data(lock.time)}});
  }
  const api::ListNotes mine{.revision = session.call(api::Resolve{}).revision.number,
                            .limit = kRowsShown,
                            .user = visit.account().user,
                            .is_aside = true};
  for (const api::NoteInfo& note : session.call(mine).items) {
    digest.notes.emplace_back(in_collection(note_row(name, "", note), name));
  }
}

}  // namespace

Response home_page(Visit& visit) {
  std::vector<api::CollectionInfo> collections = visit.call(api::ListCollections{}).collections;
  std::ranges::stable_sort(collections, std::greater<>(), &api::CollectionInfo::changed);
  Digest digest;
  for (std::size_t i = 0; i < collections.size(); ++i) {
    const remote::Session session = visit.session_on(collections[i].name);
    try {
      const api::Log newest{.limit = kRowsShown, .all_branches = true};
      for (const api::Revision& revision :
           i < kRowsShown ? session.call(newest).revisions : std::vector<api::Revision>()) {
        digest.revisions.emplace_back(
            revision.committer.time,
            in_collection(revision_row(session.collection(), revision), session.collection()));
      }
      if (!visit.account().user.empty()) {
        add_own(visit, session, digest);
      }
    } catch (const Error& error) {
      // One collection's trouble must not hide the others. Its own pages show it.
      if (error.code() == Code::kUnavailable) {
        throw;
      }
    }
  }
  std::ranges::stable_sort(digest.revisions, std::greater<>(),
                           &std::pair<std::int64_t, Data>::first);
  digest.revisions.resize(std::min(digest.revisions.size(), kRowsShown));
  digest.notes.resize(std::min(digest.notes.size(), kRowsShown));

  const auto collection_row = [](const api::CollectionInfo& info) {
    return Data{
        {"name", info.name},
        {"access", info.is_public ? "public" : "private"},
        {"size", count_of(info.revisions, "revision")},
        {"time", info.revisions > 0 ? nymph::Value(time_data(info.changed)) : nymph::Value()}};
  };
  return visit.page(
      "home", "Home",
      {{"collections", rows_of(collections, collection_row)},
       {"revisions", rows_of(digest.revisions, [](const auto& timed) { return timed.second; })},
       {"locks", std::move(digest.locks)},
       {"notes", std::move(digest.notes)},
       {"broken", std::move(digest.broken)}});
}

}  // namespace flr::web
