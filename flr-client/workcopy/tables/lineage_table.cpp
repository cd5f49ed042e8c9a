#include "flr-client/workcopy/tables/lineage_table.h"

#include "lib/api/call.h"
#include "lib/sqlite/rows.h"

namespace flr::client {

std::vector<api::NumberedId> LineageTable::all() {
  std::vector<api::NumberedId> revisions;
  for (const auto& [number, id] : database_.select<std::uint64_t, std::optional<Id>>(
           "SELECT number, id FROM lineage ORDER BY number DESC")) {
    revisions.push_back({number, id.value_or(Id())});
  }
  return revisions;
}

bool LineageTable::contains(std::uint64_t revision) {
  return database_.number("SELECT 1 FROM lineage WHERE number = ?", revision).has_value();
}

void LineageTable::extend(const api::Lineage& news) {
  database_.run("DELETE FROM lineage WHERE number > ?1 OR ?1 = 0", news.joins);
  for (const api::NumberedId& revision : news.revisions) {
    add(revision);
  }
  if (news.joins == 0 && !news.revisions.empty() && news.revisions.size() < api::kPageItems) {
    add({});
  }
  database_.run(
      "DELETE FROM lineage WHERE number <="
      " (SELECT number FROM lineage ORDER BY number DESC LIMIT 1 OFFSET ?)",
      api::kPageItems);
}

void LineageTable::add(const api::NumberedId& revision) {
  database_.run("INSERT OR REPLACE INTO lineage(number, id) VALUES (?, ?)", revision.number,
                revision.id.if_set());
}

}  // namespace flr::client
