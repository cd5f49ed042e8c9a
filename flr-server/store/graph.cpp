#include "flr-server/store/graph.h"

#include <algorithm>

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

Ancestry Graph::ancestry(sqlite::Database& database, const std::vector<std::uint64_t>& tips) {
  const std::uint64_t newest = tips.empty() ? 0 : std::ranges::max(tips);
  const std::lock_guard lock(mutex_);
  load_up_to(database, newest);
  std::vector<bool> members(newest + 1);
  for (const std::uint64_t tip : tips) {
    members[tip] = tip > 0;
  }
  close_over_parents(members);
  return Ancestry(std::move(members));
}

Ancestry Graph::first_parents(sqlite::Database& database, std::uint64_t tip) {
  const std::lock_guard lock(mutex_);
  load_up_to(database, tip);
  std::vector<bool> members(tip + 1);
  while (tip > 0) {
    members[tip] = true;
    tip = ends_[tip - 1] < ends_[tip] ? parents_[ends_[tip - 1]] : 0;
  }
  return Ancestry(std::move(members));
}

std::vector<std::uint64_t> Graph::merge_bases(sqlite::Database& database,
                                              const std::vector<std::uint64_t>& mine,
                                              const std::vector<std::uint64_t>& theirs) {
  const Ancestry my_side = ancestry(database, mine);
  const Ancestry their_side = ancestry(database, theirs);

  // Every ancestor of a common revision is common, so the bases are those that are no one's parent.
  const std::lock_guard lock(mutex_);
  std::vector<std::uint64_t> bases;
  std::vector<bool> is_parent(my_side.newest() + 1);
  for (std::uint64_t revision = my_side.newest(); revision > 0; --revision) {
    if (!my_side.contains(revision) || !their_side.contains(revision)) {
      continue;
    }
    if (!is_parent[revision]) {
      bases.push_back(revision);
    }
    for (auto i = ends_[revision - 1]; i < ends_[revision]; ++i) {
      is_parent[parents_[i]] = true;
    }
  }
  return bases;
}

}  // namespace flr::server
