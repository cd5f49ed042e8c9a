#include "flr-client/migrate/git_clone.h"

#include <set>

#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::client {

GitClone::GitClone(std::string folder) : folder_(std::move(folder)) {
  const std::string failure = "cannot import from " + quote(folder_);
  const std::optional<std::string> is_shallow = ask({"rev-parse", "--is-shallow-repository"});
  if (!is_shallow) {
    throw Error(Code::kNotFound, failure, "git finds no repository there",
                "name the folder of a clone");
  }
  if (is_shallow == "true") {
    throw Error(Code::kInvalid, failure, "it is a shallow clone, with only a part of its history",
                "run 'git fetch --unshallow' there first");
  }
}

std::optional<std::string> GitClone::ask(std::vector<std::string> words) const {
  constexpr std::size_t kMostAnswerBytes = 64 << 10;
  words.insert(words.begin(), {"git", "-C", folder_});
  PipedProgram git(words);
  const std::string answer = git.output().read_all(kMostAnswerBytes);
  return git.wait() ? std::optional(std::string(first_line(answer))) : std::nullopt;
}

PipedProgram GitClone::export_stream() const {
  // Without these, git stops at encodings and signed tags, and a cut stream would look whole.
  return PipedProgram({"git", "-C", folder_, "--no-replace-objects", "fast-export", "--reencode=no",
                       "--signed-tags=verbatim", "--mark-tags", "--use-done-feature", "--branches",
                       "--tags", "--remotes=origin"});
}

void GitClone::adopt_remote_branches(std::vector<api::WholeRef>& refs) {
  constexpr std::string_view kRemote = "refs/remotes/origin/";
  std::set<std::string> names;
  for (const api::WholeRef& ref : refs) {
    names.insert(ref.name);
  }
  for (api::WholeRef& ref : refs) {
    if (ref.name.starts_with(kRemote) && !ref.name.ends_with("/HEAD")) {
      const std::string own = std::string(api::kBranchPrefix) + ref.name.substr(kRemote.size());
      ref.name = names.contains(own) ? ref.name : own;
    }
  }
  std::erase_if(refs, [&](const api::WholeRef& ref) { return ref.name.starts_with(kRemote); });
}

std::string GitClone::current_branch() const {
  return ask({"branch", "--show-current"}).value_or("");
}

std::filesystem::path GitClone::lfs_folder() const {
  const std::filesystem::path git_folder =
      ask({"rev-parse", "--path-format=absolute", "--git-common-dir"}).value_or(folder_);
  return git_folder / ask({"config", "--type=path", "lfs.storage"}).value_or("lfs");
}

}  // namespace flr::client
