#include "flr-client/commands/comment_scope.h"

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
    session.call(api::Browse{.revision = revision, .path = path, .limit = 1});
  }
}

}  // namespace flr::client
