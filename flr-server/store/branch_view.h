// The files on one branch, beside the same files on the others, under whatever names those have.
// Threads: one at a time, like the store that it borrows.
#pragma once

#include <deque>

#include "flr-server/store/rename_trail.h"

namespace flr::server {

class BranchView {
 public:
  // `merged` is a revision that is being merged into the branch, or 0.
  BranchView(Store& store, std::string branch, std::uint64_t merged);

  // A lock on this file that is not the holder's, under its name here or on the lock's own branch.
  std::optional<Lock> foreign_lock(const std::string& path, const Holder& holder);

  // Notes each branch whose merge would change this file, other than to one of `own_versions`.
  void look_for_newer_versions(const std::string& path,
                               const std::vector<std::optional<Entry>>& own_versions);
  // Throws kOutOfDate if any was noted. The one error names them all.
  void require_no_newer_versions();

 private:
  // A branch with revisions that this one lacks.
  struct Rival {
    Branch branch;
    RenameTrail names;                           // From that branch to this one.
    std::map<std::uint64_t, RenameTrail> bases;  // From each merge base to that branch.
    std::string newer_path;                      // The first file found to be newer there.
  };

  std::optional<Entry> file(std::uint64_t revision, const std::string& path);
  bool is_newer_on(Rival& rival, const std::string& path,
                   const std::vector<std::optional<Entry>>& own_versions);
  void find_rivals();
  Error newer_on_one(Rival& rival);
  Error newer_on_many(const std::vector<Rival*>& rivals);

  Store& store_;
  const std::string branch_;
  const std::uint64_t head_;
  const std::uint64_t merged_;
  std::map<std::string, RenameTrail> names_on_locked_branches_;
  bool knows_rivals_ = false;
  std::deque<Rival> rivals_;
};

}  // namespace flr::server
