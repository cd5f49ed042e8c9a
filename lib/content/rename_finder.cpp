#include "lib/content/rename_finder.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>

#include "lib/content/chunker.h"
#include "lib/content/path.h"

namespace flr {
namespace {

using ReadObject = std::function<std::string(const Id&)>;
// A summary of a file for comparing it with others. It maps the hash of each line or chunk to the
// number of the file's bytes that are in such lines or chunks.
using Sketch = std::unordered_map<std::size_t, std::uint64_t>;

struct Candidates {
  std::vector<const Change*> deleted;
  std::vector<Change*> added;
};

// Both lists are empty if nothing was deleted.
Candidates unpaired(std::span<Change> changes) {
  if (std::ranges::all_of(changes, [](const Change& change) { return change.after.has_value(); })) {
    return {};
  }
  std::set<std::string_view> taken;
  for (const Change& change : changes) {
    taken.insert(change.from);
  }
  Candidates candidates;
  for (Change& change : changes) {
    if (!change.after && !taken.contains(change.path)) {
      candidates.deleted.push_back(&change);
    } else if (!change.before && change.from.empty()) {
      candidates.added.push_back(&change);
    }
  }
  return candidates;
}

// Pairs deleted and added files that have the same content. With `same_name`, they must also have
// the same base name. That pairs identical files correctly when a folder moves, and it is the only
// evidence for the rename of an empty file.
void pair_identical(const Candidates& candidates, bool same_name) {
  const auto key = [same_name](const Entry& entry, std::string_view path) {
    return std::pair(entry.id, same_name ? base_name(path) : std::string_view());
  };
  std::multimap<std::pair<Id, std::string_view>, const Change*> deleted;
  for (const Change* change : candidates.deleted) {
    if (same_name || change->before->size > 0) {
      deleted.emplace(key(*change->before, change->path), change);
    }
  }
  for (Change* change : candidates.added) {
    const auto wanted = key(*change->after, change->path);
    if (const auto found = deleted.lower_bound(wanted);
        found != deleted.end() && found->first == wanted) {
      change->from = found->second->path;
      change->is_guess = true;
      deleted.erase(found);
    }
  }
}

// Returns an empty sketch if reading the file would cost more than is left of `budget`.
Sketch sketch(const Entry& entry, const ReadObject& read, std::uint64_t& budget) {
  constexpr std::uint64_t kCostPerRead = 2048;
  constexpr std::size_t kLongestLine = 64;
  const bool is_large = entry.size > kSmallFileBytes;
  const std::uint64_t cost = kCostPerRead + (is_large ? entry.size / 1024 : entry.size);
  Sketch parts;
  if (cost > budget) {
    return parts;
  }
  budget -= cost;

  if (is_large) {
    for (const Piece& chunk : flatten(entry.piece(), read)) {
      parts[std::hash<Id>()(chunk.id)] += chunk.size;
    }
    return parts;
  }
  const std::string content = read(entry.id);
  for (std::string_view rest = content; !rest.empty();) {
    std::string_view line = rest.substr(0, kLongestLine);
    line = line.substr(0, std::min(line.find('\n'), line.size() - 1) + 1);
    rest.remove_prefix(line.size());
    // Line ends don't count, so a file that also went to CRLF is still found.
    parts[std::hash<std::string_view>()(line.substr(0, line.find_last_not_of("\r\n") + 1))] +=
        line.size();
  }
  return parts;
}

struct Match {
  double share;
  const Change* deleted;
  Change* added;
};

std::vector<Match> similar_pairs(const Candidates& candidates, const ReadObject& read) {
  constexpr std::uint64_t kBudgetPerSide = 16 << 20;
  // A line in more files than this, such as a licence's, says nothing about any of them.
  constexpr std::size_t kMaxHolders = 32;

  std::unordered_map<std::size_t, std::vector<std::pair<const Change*, std::uint64_t>>> holders;
  std::uint64_t budget = kBudgetPerSide;
  for (const Change* deleted : candidates.deleted) {
    for (const auto& [part, bytes] : sketch(*deleted->before, read, budget)) {
      holders[part].emplace_back(deleted, bytes);
    }
  }

  std::vector<Match> matches;
  budget = kBudgetPerSide;
  for (Change* added : candidates.added) {
    std::map<const Change*, std::uint64_t> shared;
    std::uint64_t common = 0;
    for (const auto& [part, bytes] : sketch(*added->after, read, budget)) {
      const auto found = holders.find(part);
      if (found == holders.end()) {
        continue;
      }
      if (found->second.size() > kMaxHolders) {
        common += bytes;
        continue;
      }
      for (const auto& [deleted, old_bytes] : found->second) {
        shared[deleted] += std::min(bytes, old_bytes);
      }
    }
    for (const auto& [deleted, bytes] : shared) {
      const std::uint64_t whole = std::max(deleted->before->size, added->after->size) - common;
      if (bytes * 2 >= whole) {
        matches.push_back(
            {static_cast<double>(bytes) / static_cast<double>(whole), deleted, added});
      }
    }
  }
  return matches;
}

}  // namespace

void find_unchanged_renames(std::span<Change> changes) {
  pair_identical(unpaired(changes), true);
  pair_identical(unpaired(changes), false);
}

void find_renames(std::span<Change> changes, const ReadObject& read) {
  find_unchanged_renames(changes);

  const Candidates rest = unpaired(changes);
  if (rest.deleted.empty() || rest.added.empty()) {
    return;
  }
  // The closest pairs choose first.
  std::vector<Match> matches = similar_pairs(rest, read);
  std::ranges::stable_sort(matches, std::greater<>(), &Match::share);
  std::set<const Change*> taken;
  for (const Match& match : matches) {
    if (match.added->from.empty() && taken.insert(match.deleted).second) {
      match.added->from = match.deleted->path;
      match.added->is_guess = true;
    }
  }
}

}  // namespace flr
