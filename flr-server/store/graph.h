// The parents of a collection's revisions, in memory, for questions about ancestry.
// Revisions never change, so it only ever grows. Threads: any.
#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "lib/sqlite/database.h"

namespace flr::server {

class Graph;

// Some revisions and their ancestors. It follows parents only as far back as it is asked, since
// most questions are about recent revisions. Threads: one at a time.
class Ancestry {
 public:
  [[nodiscard]] bool contains(std::uint64_t revision) const {
    if (revision < known_from_) {
      trace_back_to(revision);
    }
    return revision < members_.size() && members_[revision];
  }
  [[nodiscard]] std::uint64_t newest() const { return members_.size() - 1; }

 private:
  friend class Graph;
  Ancestry(Graph& graph, const std::vector<std::uint64_t>& tips, std::size_t max_parents);
  void trace_back_to(std::uint64_t revision) const;

  Graph* graph_;
  std::size_t max_parents_;  // That are followed, of each revision.
  mutable std::vector<bool> members_;
  mutable std::uint64_t known_from_;
};

// A revision, its first parent, that one's, and so on, and where each other ancestor was merged
// into that line. It too follows parents only as far back as it is asked. Threads: one at a time.
class Mainline {
 public:
  [[nodiscard]] std::uint64_t tip() const { return tip_; }
  // The oldest revision of the line that is `revision` or has it as an ancestor, or else 0.
  std::uint64_t joined_at(std::uint64_t revision);
  // The line's merges with higher numbers, newest first. Valid until the next call.
  std::span<const std::uint64_t> merges_after(std::uint64_t revision);

 private:
  friend class Graph;
  Mainline(Graph& graph, std::uint64_t tip);
  void trace_back_to(std::uint64_t revision);

  Graph* graph_;
  std::uint64_t tip_;
  std::uint64_t known_from_;
  std::vector<std::uint32_t> joined_at_;  // By the distance from the tip's number.
  std::vector<std::uint64_t> merges_;
};

class Graph {
 public:
  // The revisions given must be committed, and visible to `database`. 0 stands for none.
  Ancestry ancestry(sqlite::Database& database, const std::vector<std::uint64_t>& tips);

  // A revision, its first parent, that one's, and so on.
  Ancestry first_parents(sqlite::Database& database, std::uint64_t tip);
  Mainline mainline(sqlite::Database& database, std::uint64_t tip);
  std::vector<std::uint64_t> parents(sqlite::Database& database, std::uint64_t revision);
  // As flr.mergeBases describes.
  std::vector<std::uint64_t> merge_bases(sqlite::Database& database,
                                         const std::vector<std::uint64_t>& mine,
                                         const std::vector<std::uint64_t>& theirs);

 private:
  friend class Ancestry;
  friend class Mainline;
  void load_up_to(sqlite::Database& database, std::uint64_t revision);

  std::mutex mutex_;
  // The parents of revision N are parents_[ends_[N - 1] .. ends_[N]).
  std::vector<std::uint32_t> ends_{0};
  std::vector<std::uint32_t> parents_;
};

}  // namespace flr::server
