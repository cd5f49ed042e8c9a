#include "flr-client/commands/comment_scope.h"
#include "flr-client/commands/typed.h"
#include "lib/remote/reading.h"

namespace flr::client {

CommentScope::CommentScope(WorkingCopy& copy, const cli::Arguments& arguments,
                           std::size_t first_path)
    : session(copy.server().session()),
      revision(named_or_own_revision(copy,
                                     arguments.value("revision").value_or(copy.position().branch))),
      paths(copy.paths_of(arguments.values("path"))) {
  for (std::size_t i = first_path; i < arguments.words.size(); ++i) {
    paths.push_back(copy.path_of(arguments.words[i]));
  }
  copy.unlock();
}

void CommentScope::require_paths() const {
  for (const std::string& path : paths) {
    remote::require_path(session, revision, path);
  }
}

}  // namespace flr::client
