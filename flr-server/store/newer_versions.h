// Finds out whether other branches have changed a file in a way that one branch lacks. An edit on
// that branch would then conflict when they are merged, so its file must not be locked.
// Threads: one at a time, like the store that it borrows.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "flr-server/store/rename_trail.h"

namespace flr::server {

class NewerVersionCheck {
 public:
  // `merged` is a revision that is being merged into the branch, or 0. The branch must exist.
  NewerVersionCheck(Store& store, std::string branch, std::uint64_t merged);

  // Remembers each branch that has a newer version of this file. A version in `own_versions` does
  // not count as newer: the user has it already, though it is not committed yet.
  void add_file(const std::string& path, const std::vector<std::optional<Entry>>& own_versions);
  // Throws one kOutOfDate error that names all of the branches remembered, if there are any.
  void throw_if_any_found();

 private:
  // A branch with revisions that ours lacks.
  struct DivergedBranch {
    Branch branch;
    RenameTrail names;                           // From that branch to ours.
    std::map<std::uint64_t, RenameTrail> bases;  // From each merge base to that branch.
    std::string newer_path;  // The first file found to be newer there, or empty.
  };

  std::optional<Entry> file(std::uint64_t revision, const std::string& path);
  bool is_newer_on(DivergedBranch& diverged, const std::string& path,
                   const std::vector<std::optional<Entry>>& own_versions);
  // Fills `diverged_branches_` on its first call.
  void find_diverged_branches();
  Error error_for_one_branch(DivergedBranch& diverged);
  Error error_for_many_branches(const std::vector<DivergedBranch*>& branches);

  Store& store_;
  const std::string branch_;
  const std::uint64_t head_;
  const std::uint64_t merged_;
  bool knows_diverged_branches_ = false;
  std::deque<DivergedBranch> diverged_branches_;
};

}  // namespace flr::server
