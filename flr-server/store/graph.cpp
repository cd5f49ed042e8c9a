#include "flr-server/store/graph.h"

#include <algorithm>

namespace flr::server {

Ancestry::Ancestry(Graph& graph, const std::vector<std::uint64_t>& tips, std::size_t max_parents)
    : graph_(&graph),
      max_parents_(max_parents),
      members_(tips.empty() ? 1 : std::ranges::max(tips) + 1),
      known_from_(newest()) {
  for (const std::uint64_t tip : tips) {
    members_[tip] = tip > 0;
  }
}

void Ancestry::trace_back_to(std::uint64_t revision) const {
  // Go a little further than asked, so that the next few questions need not take the mutex.
  constexpr std::uint64_t kExtraRevisions = 64;
  const std::uint64_t end = revision - std::min(revision, kExtraRevisions);

  // Parents have lower numbers than their children, so one pass downward finds them all.
  const std::lock_guard lock(graph_->mutex_);
  for (; known_from_ > end; --known_from_) {
    const std::size_t first = graph_->ends_[known_from_ - 1];
    const std::size_t count = std::min(graph_->ends_[known_from_] - first, max_parents_);
    for (std::size_t i = 0; members_[known_from_] && i < count; ++i) {
      members_.at(graph_->parents_[first + i]) = true;
    }
  }
}

Mainline::Mainline(Graph& graph, std::uint64_t tip)
    : graph_(&graph), tip_(tip), known_from_(tip), joined_at_{static_cast<std::uint32_t>(tip)} {}

std::uint64_t Mainline::joined_at(std::uint64_t revision) {
  trace_back_to(revision);
  return revision <= tip_ && tip_ - revision < joined_at_.size() ? joined_at_[tip_ - revision] : 0;
}

std::span<const std::uint64_t> Mainline::merges_after(std::uint64_t revision) {
  trace_back_to(revision);
  return {merges_.begin(), std::ranges::lower_bound(merges_, revision, std::greater<>())};
}

void Mainline::trace_back_to(std::uint64_t revision) {
  if (revision >= known_from_) {
    return;
  }
  const std::lock_guard lock(graph_->mutex_);
  for (; known_from_ > revision && tip_ - known_from_ < joined_at_.size(); --known_from_) {
    const std::uint32_t joined = joined_at_[tip_ - known_from_];
    const bool is_on_line = joined == known_from_;
    const std::size_t first = graph_->ends_[known_from_ - 1];
    const std::size_t count = joined == 0 ? 0 : graph_->ends_[known_from_] - first;
    if (is_on_line && count > 1) {
      merges_.push_back(known_from_);
    }
    // A parent joined with the earliest of its children, unless it is on the line itself.
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t parent = graph_->parents_[first + i];
      const std::uint32_t through_child = is_on_line && i == 0 ? parent : joined;
      if (tip_ - parent >= joined_at_.size()) {
        joined_at_.resize(tip_ - parent + 1);
      }
      std::uint32_t& known = joined_at_[tip_ - parent];
      known = known == 0 ? through_child : std::min(known, through_child);
    }
  }
}

void Graph::load_up_to(std::uint64_t revision, const EdgeReader& read_edges) {
  const std::lock_guard lock(mutex_);
  if (revision < ends_.size()) {
    return;
  }
  // Read first and add afterwards, so that a failed read leaves the graph whole.
  const std::vector<Edge> edges = read_edges(ends_.size(), revision);
  auto edge = edges.begin();
  while (ends_.size() <= revision) {
    for (; edge != edges.end(); ++edge) {
      const auto [child, parent] = *edge;
      if (child != ends_.size()) {
        break;
      }
      parents_.push_back(parent);
    }
    ends_.push_back(parents_.size());
  }
}

Ancestry Graph::ancestry(const std::vector<std::uint64_t>& tips) {
  return {*this, tips, SIZE_MAX};
}

Ancestry Graph::first_parents(std::uint64_t tip) {
  return {*this, {tip}, 1};
}

Mainline Graph::mainline(std::uint64_t tip) {
  return {*this, tip};
}

std::vector<std::uint64_t> Graph::parents(std::uint64_t revision) {
  const std::lock_guard lock(mutex_);
  return {parents_.begin() + (revision == 0 ? 0 : ends_[revision - 1]),
          parents_.begin() + ends_[revision]};
}

std::vector<std::uint64_t> Graph::merge_bases(const std::vector<std::uint64_t>& mine,
                                              const std::vector<std::uint64_t>& theirs) {
  const Ancestry my_side = ancestry(mine);
  const Ancestry their_side = ancestry(theirs);
  // Tracing takes the mutex too, so it must be done by then.
  my_side.trace_back_to(0);
  their_side.trace_back_to(0);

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
