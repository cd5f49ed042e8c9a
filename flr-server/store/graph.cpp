#include "flr-server/store/graph.h"

namespace flr::server {

void Graph::load_up_to(sqlite::Database& database, std::uint64_t revision) {
  if (revision < ends_.size()) {
    return;
  }
  // Read first and add afterwards, so that a failed read leaves the graph whole.
  std::vector<std::pair<std::uint64_t, std::uint32_t>> edges;
  auto rows = database.query(
      "SELECT revision, parent FROM parents WHERE revision BETWEEN ? AND ? ORDER BY revision, "
      "position",
      ends_.size(), revision);
  while (rows.next()) {
    edges.emplace_back(rows.number(0), rows.number(1));
  }
  auto edge = edges.begin();
  while (ends_.size() <= revision) {
    for (; edge != edges.end() && edge->first == ends_.size(); ++edge) {
      parents_.push_back(edge->second);
    }
    ends_.push_back(parents_.size());
  }
}

void Graph::close_over_parents(std::vector<bool>& members) const {
  // Parents have lower numbers than their children, so one pass downward finds them all.
  for (std::size_t revision = members.size() - 1; revision > 0; --revision) {
    for (auto i = ends_[revision - 1]; members[revision] && i < ends_[revision]; ++i) {
      members.at(parents_[i]) = true;
    }
  }
}

Ancestry Graph::ancestry(sqlite::Database& database, std::uint64_t revision) {
  const std::lock_guard lock(mutex_);
  load_up_to(database, revision);
  std::vector<bool> members(revision + 1);
  members[revision] = revision > 0;
  close_over_parents(members);
  return Ancestry(std::move(members));
}

}  // namespace flr::server
