// A git repository on this machine, asked through the git program.
#pragma once

#include <filesystem>

#include "flr-client/os/process.h"
#include "lib/api/migration_calls.h"

namespace flr::client {

class GitClone {
 public:
  // Throws kNotFound if it is no repository, and kInvalid if it has only a part of its history.
  explicit GitClone(std::string folder);

  // Its branches, its tags, and the branches of "origin", with all that their ids depend on.
  [[nodiscard]] PipedProgram export_stream() const;
  // Turns each branch that only "origin" has into a branch, and drops the other remote ones.
  static void adopt_remote_branches(std::vector<api::WholeRef>& refs);
  // Empty if HEAD is on no branch.
  [[nodiscard]] std::string current_branch() const;
  [[nodiscard]] std::filesystem::path lfs_folder() const;

 private:
  // One line of output. Nothing if git fails.
  [[nodiscard]] std::optional<std::string> ask(std::vector<std::string> words) const;

  const std::string folder_;
};

}  // namespace flr::client
