// The parents of a collection's revisions, in memory, for questions about ancestry.
// Revisions never change, so it only ever grows. Threads: any.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <tuple>
#include <vector>

namespace flr::server {

class Graph;

// A set of revisions: some tips, and their ancestors. It follows parents only as far back as it is
// asked, since most questions are about recent revisions. It needs no open snapshot, but must not
// outlive its Graph. Threads: one at a time.
class Ancestry {
 public:
  [[nodiscard]] bool contains(std::uint64_t revision) const {
    if (revision < known_from_) {
      trace_back_to(revision);
    }
    return revision < members_.size() && members_[revision];
  }
  // The highest number in the set, or 0 if it is empty.
  [[nodiscard]] std::uint64_t newest() const { return members_.size() - 1; }

 private:
  friend class Graph;
  Ancestry(Graph& graph, const std::vector<std::uint64_t>& tips, std::size_t max_parents);
  void trace_back_to(std::uint64_t revision) const;

  Graph* graph_;
  std::size_t max_parents_;            // How many parents of each revision are followed.
  mutable std::vector<bool> members_;  // By revision number.
  mutable std::uint64_t known_from_;   // `members_` is final from this number up.
};

// The first-parent line of a tip: the tip, its first parent, that one's, and so on. It also knows
// where each other ancestor was merged into the line. Like Ancestry, it follows parents only as far
// back as it is asked. Threads: one at a time.
class Mainline {
 public:
  [[nodiscard]] std::uint64_t tip() const { return tip_; }
  // The oldest revision of the line that is `revision` or has it as an ancestor, or else 0.
  std::uint64_t joined_at(std::uint64_t revision);
  // The merges on the line that are newer than `revision`, newest first. The span is valid until
  // the next call on this object.
  std::span<const std::uint64_t> merges_after(std::uint64_t revision);

 private:
  friend class Graph;
  Mainline(Graph& graph, std::uint64_t tip);
  void trace_back_to(std::uint64_t revision);

  Graph* graph_;
  std::uint64_t tip_;
  std::uint64_t known_from_;
  std::vector<std::uint32_t> joined_at_;  // Indexed by `tip_` minus the revision.
  std::vector<std::uint64_t> merges_;
};

// Use it through History, which loads it from the database as needed.
class Graph {
 public:
  // A revision and one of its parents.
  using Edge = std::tuple<std::uint64_t, std::uint64_t>;
  // Returns the edges of the revisions from `first` to `last`, by revision and then by position.
  using EdgeReader = std::function<std::vector<Edge>(std::uint64_t first, std::uint64_t last)>;

  // Reads the revisions up to `revision` that the graph lacks. They must all be committed.
  void load_up_to(std::uint64_t revision, const EdgeReader& read_edges);

  // The revisions given to the functions below must be loaded. Revision 0 has no parents.

  // The tips and all of their ancestors.
  Ancestry ancestry(const std::vector<std::uint64_t>& tips);
  // The tip, its first parent, that one's first parent, and so on.
  Ancestry first_parents(std::uint64_t tip);
  Mainline mainline(std::uint64_t tip);
  std::vector<std::uint64_t> parents(std::uint64_t revision);
  // The common ancestors of both sides that are not ancestors of another common one, newest first.
  std::vector<std::uint64_t> merge_bases(const std::vector<std::uint64_t>& mine,
                                         const std::vector<std::uint64_t>& theirs);

 private:
  friend class Ancestry;
  friend class Mainline;

  std::mutex mutex_;  // Guards the two vectors.
  // The parents of revision N are parents_[ends_[N - 1] .. ends_[N]).
  std::vector<std::uint32_t> ends_{0};
  std::vector<std::uint32_t> parents_;
};

}  // namespace flr::server
