// What the commands about committed comments ask about: a revision, and perhaps some paths.
#pragma once

#include "flr-client/workcopy/working_copy.h"
#include "lib/cli/command.h"

namespace flr::client {

inline const cli::Option kPathOption{"path", 0, "PATH", "only in or below this", true};

struct CommentScope {
  // Unlocks the working copy. The paths are the words from `first_path` on, and those of --path.
  CommentScope(WorkingCopy& copy, const cli::Arguments& arguments, std::size_t first_path = 0);

  // Throws kNotFound for a path that the revision lacks, which an empty answer would hide.
  void require_paths() const;

  const remote::Session& session;
  std::uint64_t revision;  // That of -r, or else the head of the branch.
  std::vector<std::string> paths;
};

}  // namespace flr::client
