#include "lib/remote/change_list.h"

#include <algorithm>

#include "lib/content/patch.h"
#include "lib/content/path.h"
#include "lib/remote/reading.h"

namespace flr::remote {
namespace {

// The server lists a rename as a deletion and an addition, which may be far apart.
bool may_be_half_of_rename(const Change& change) {
  return !change.after || !change.from.empty();
}

bool is_wanted(const ChangeQuery& query, const Change& change) {
  return change.path > query.after && (query.only.empty() || is_within(change.path, query.only));
}

// The wanted changes as the server lists them, up to one more than the limit.
std::vector<Change> read_page(const Session& session, const ChangeQuery& query) {
  const api::Compare request{query.from, query.to,
                             query.only.empty() ? query.paths : std::vector{query.only},
                             query.after, std::min(query.limit, api::kPageItems - 1) + 1};
  std::vector<Change> changes;
  walk_changes(session, request, [&](Change& change) {
    changes.push_back(std::move(change));
    return changes.size() <= query.limit;
  });
  return changes;
}

// The same, together with every change of the whole list that may be half of a rename.
std::vector<Change> read_page_and_renames(const Session& session, const ChangeQuery& query) {
  std::vector<Change> changes;
  std::size_t certain = 0;  // The wanted ones that no rename can swallow.
  walk_changes(session, {query.from, query.to, query.paths}, [&](Change& change) {
    const bool is_on_page = is_wanted(query, change) && certain <= query.limit;
    certain += is_on_page && change.after ? 1 : 0;
    if (is_on_page || may_be_half_of_rename(change)) {
      changes.push_back(std::move(change));
    }
    return true;
  });
  return changes;
}

}  // namespace

ChangeList list_changes(const Session& session, const ChangeQuery& query) {
  // Most pages can be read by themselves, however long the list is.
  std::vector<Change> changes = read_page(session, query);
  const bool is_whole = query.only.empty() && query.after.empty() && changes.size() <= query.limit;
  if (!is_whole && std::ranges::any_of(changes, may_be_half_of_rename)) {
    changes = read_page_and_renames(session, query);
  }

  ChangeList list{fold_renames(std::move(changes))};
  std::erase_if(list.changes, [&](const Change& change) { return !is_wanted(query, change); });
  list.more = list.changes.size() > query.limit;
  list.changes.resize(std::min(list.changes.size(), query.limit));
  return list;
}

}  // namespace flr::remote
