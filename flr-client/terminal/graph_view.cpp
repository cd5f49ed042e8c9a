#include "flr-client/terminal/graph_view.h"

#include <algorithm>

#include "flr-client/terminal/output.h"

namespace flr::client {
namespace {

// Lanes are two columns apart.
char& cell(std::string& line, std::size_t column) {
  line.resize(std::max(line.size(), column + 1), ' ');
  return line[column];
}

std::string lanes_with(const LaneRow& row, char own) {
  std::string line;
  for (const std::size_t lane : row.passing) {
    cell(line, 2 * lane) = '|';
  }
  cell(line, 2 * row.lane) = own;
  return line;
}

void print_links(const LaneRow& row, const std::vector<std::size_t>& others, char slant) {
  if (others.empty()) {
    return;
  }
  std::string line = lanes_with(row, '|');
  for (const std::size_t lane : others) {
    cell(line, 2 * lane - 1) = slant;
  }
  for (std::size_t column = 2 * row.lane; column < 2 * others.back() - 1; ++column) {
    line[column] = line[column] == ' ' ? '-' : line[column];
  }
  say("{}", line);
}

// Drops the revisions that are ancestors of others in the list, and those that it has twice.
void keep_latest(std::vector<std::uint64_t>& revisions, const Parents& parents) {
  if (revisions.size() < 2) {
    return;
  }
  const std::uint64_t oldest = std::ranges::min(revisions);
  std::set<std::uint64_t> reached;
  for (std::vector<std::uint64_t> waiting = revisions; !waiting.empty();) {
    const std::uint64_t next = waiting.back();
    waiting.pop_back();
    for (const std::uint64_t parent : parents.at(next)) {
      if (parent >= oldest && reached.insert(parent).second) {
        waiting.push_back(parent);
      }
    }
  }
  std::erase_if(revisions,
                [&](std::uint64_t revision) { return !reached.insert(revision).second; });
}

}  // namespace

Parents nearest_shown_ancestors(const Parents& parents, const std::set<std::uint64_t>& shown) {
  // Oldest first, so that a hidden parent can pass on its own answer.
  Parents nearest;
  for (const auto& [revision, own_parents] : parents) {
    std::vector<std::uint64_t> found;
    for (const std::uint64_t parent : own_parents) {
      if (shown.contains(parent)) {
        found.push_back(parent);
      } else if (const auto hidden = nearest.find(parent); hidden != nearest.end()) {
        found.insert(found.end(), hidden->second.begin(), hidden->second.end());
      }
    }
    keep_latest(found, nearest);
    nearest[revision] = std::move(found);
  }
  return nearest;
}

void print_graph_row(const LaneRow& row, std::string_view text) {
  print_links(row, row.joining, '/');
  say("{} {}", lanes_with(row, '*'), text);
  print_links(row, row.leaving, '\\');
}

}  // namespace flr::client
