// The parents of a collection's revisions, in memory, for questions about ancestry.
// Revisions never change, so it only ever grows. Threads: any.
#pragma once

#include <mutex>
#include <vector>

#include "lib/sqlite/database.h"

namespace flr::server {

// Some revisions and their ancestors.
class Ancestry {
 public:
  explicit Ancestry(std::vector<bool> members) : members_(std::move(members)) {}

  [[nodiscard]] bool contains(std::uint64_t revision) const {
    return revision < members_.size() && members_[revision];
  }

  [[nodiscard]] std::uint64_t newest() const { return members_.size() - 1; }

 private:
  std::vector<bool> members_;
};

class Graph {
 public:
  // The revisions given must be committed, and visible to `database`. 0 stands for none.
  Ancestry ancestry(sqlite::Database& database, const std::vector<std::uint64_t>& tips);

  // A revision, its first parent, that one's, and so on.
  Ancestry first_parents(sqlite::Database& database, std::uint64_t tip);
  // As flr.mergeBases describes.
  std::vector<std::uint64_t> merge_bases(sqlite::Database& database,
                                         const std::vector<std::uint64_t>& mine,
                                         const std::vector<std::uint64_t>& theirs);

 private:
  void load_up_to(sqlite::Database& database, std::uint64_t revision);
  // Adds the ancestors of every member.
  void close_over_parents(std::vector<bool>& members) const;

  std::mutex mutex_;
  // The parents of revision N are parents_[ends_[N - 1] .. ends_[N]).
  std::vector<std::uint32_t> ends_{0};
  std::vector<std::uint32_t> parents_;
};

}  // namespace flr::server
