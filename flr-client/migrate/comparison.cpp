#include "flr-client/migrate/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "lib/base/error.h"
#include "lib/base/progress.h"
#include "lib/base/text.h"
#include "lib/content/chunk_list.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/git/stream_reader.h"
#include "lib/git/syntax.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

Error mismatch(const std::string& commit, const std::string& what) {
  return {Code::kCorrupt, "the import differs from the clone, so no branch has moved",
          fmt::format("in commit {}: {}", commit, what),
          "remove any .git/info/grafts there; otherwise report this as a bug"};
}

class CloneComparison {
 public:
  CloneComparison(const GitClone& clone, ImportedHistory& history, Observer& observer)
      : clone_(clone), history_(history), observer_(observer) {}

  std::uint64_t run(const std::vector<std::string>& tips) {
    std::vector<std::string> commits;
    GitOutput listed(
        clone_.run({"rev-list", "--stdin"}, fmt::format("{}\n", fmt::join(tips, "\n"))));
    while (std::optional<std::string> commit = listed.take_field('\n')) {
      commits.push_back(std::move(*commit));
    }
    clone_.read_objects(commits, std::bind_front(&CloneComparison::compare_description, this));
    compare_changes(commits.size());
    clone_.read_objects({trees_.begin(), trees_.end()},
                        std::bind_front(&CloneComparison::look_into_tree, this));

    const auto head = clone_.ask({"rev-parse", "--quiet", "--verify", "HEAD"});
    if (head && !history_.revisions_by_git_id.contains(*head)) {
      history_.differences["left out: it is on no branch; 'git branch NAME' would make it one"]
          .insert("HEAD");
    }
    return commits.size();
  }

 private:
  const Id& revision_of(const std::string& commit) {
    const auto found = history_.revisions_by_git_id.find(commit);
    if (found == history_.revisions_by_git_id.end()) {
      throw mismatch(commit, "it is missing");
    }
    return found->second;
  }

  void compare_description(const GitObject& object) {
    const GitHeaders commit(object.content);
    const api::WholeRevision revision = history_.description(revision_of(object.id));
    const auto note = [&](std::string_view cause) {
      history_.differences[std::string(cause)].insert(object.id);
    };
    std::vector<Id> parents;
    for (const auto& [name, value] : commit.headers) {
      if (name == "parent") {
        parents.push_back(revision_of(std::string(value)));
      } else if (name.starts_with("gpgsig")) {
        note(git::kSignatureDropped);
      } else if (name != "tree" && name != "author" && name != "committer" && name != "encoding") {
        note(fmt::format("changed: its header {} is left out", quote(name)));
      }
    }
    if (parents != revision.parents) {
      throw mismatch(object.id, "it has other parents");
    }
    if (commit.find("author") != git::format_signature(revision.author) ||
        commit.find("committer") != git::format_signature(revision.committer)) {
      note("changed: its author or committer was malformed");
    }
    if (commit.message != revision.message) {
      note("changed: its message ends at a NUL");
    }
    trees_.emplace(commit.find("tree"));
    pairs_ += fmt::format("{}{}{}\n", object.id, parents.empty() ? "" : " ", commit.find("parent"));
  }

  // Git prints a commit's id, and then for each change ":MODE MODE ID ID LETTER" and a path.
  void compare_changes(std::size_t total) {
    GitOutput output(
        clone_.run({"diff-tree", "--stdin", "--always", "--root", "-r", "-t", "-z", "--raw",
                    "--no-abbrev", "--no-renames", "--ignore-submodules=none"},
                   pairs_));
    Progress progress(observer_, "Comparing with git", total, ProgressReport::Unit::kItems);
    std::size_t done = 0;
    const auto next_field = [&output] { return output.take_field('\0').value_or(""); };
    for (std::string field = next_field(); !field.empty(); ++done) {
      const std::string commit = field;
      std::map<std::string, std::optional<Entry>> expected;
      for (field = next_field(); field.starts_with(':'); field = next_field()) {
        take_change(commit, split(field, ' '), next_field(), expected);
      }
      compare_commit(commit, std::move(expected));
      progress.advance(1);
    }
    if (done != total) {
      throw mismatch("any", fmt::format("git compared {} of {}", done, total));
    }
  }

  void take_change(const std::string& commit, const std::vector<std::string_view>& words,
                   const std::string& path, std::map<std::string, std::optional<Entry>>& expected) {
    constexpr std::string_view kFolderMode = "040000";
    const std::string id(words.at(3));
    if (words[1] == kFolderMode) {
      trees_.insert(id);
    }
    if (words[1] == kFolderMode || words[0].substr(1) == kFolderMode || !is_valid_path(path)) {
      return;
    }
    const std::optional<Mode> mode = git::parse_mode(words[1]);
    if (!mode) {
      expected[path].reset();
    } else if (mode == Mode::kSubmodule) {
      expected[path] = entry_for(*mode, id);
    } else if (const std::optional<Piece> content = history_.content_of(id)) {
      expected[path] = Entry{*mode, content->id, content->size};
    } else {
      throw mismatch(commit, "the content of " + quote(path) + " is missing");
    }
  }

  void compare_commit(const std::string& commit,
                      std::map<std::string, std::optional<Entry>> expected) {
    const Id& revision = revision_of(commit);
    for (const Change& change : history_.revision(revision).changes) {
      const auto found = expected.extract(change.path);
      if (!found || found.mapped() != change.after) {
        throw mismatch(commit, quote(change.path) + " differs");
      }
    }
    // Git also sees a change where a file only went into LFS.
    for (const auto& [path, entry] : expected) {
      if (history_.lookup(history_.commits.at(revision).tree, path) != entry) {
        throw mismatch(commit, quote(path) + " differs");
      }
    }
  }

  // Each item is "MODE NAME", a NUL, and an id in half as many bytes as its hex has.
  void look_into_tree(const GitObject& tree) {
    const std::size_t id_bytes = tree.id.size() / 2;
    for (std::string_view rest = tree.content; !rest.empty();) {
      const std::string_view mode = rest.substr(0, rest.find(' '));
      const std::string_view name = rest.substr(mode.size() + 1, rest.find('\0') - mode.size() - 1);
      rest.remove_prefix(mode.size() + name.size() + 2);
      if (mode == "40000" && to_hex(rest.substr(0, id_bytes)) == empty_tree_) {
        history_.differences["left out: it is an empty folder"].emplace(name);
      } else if (mode != "40000" && !git::parse_mode(mode)) {
        history_.differences["changed: its mode was an old one, and is now the nearest usual one"]
            .emplace(name);
      }
      rest.remove_prefix(std::min(id_bytes, rest.size()));
    }
  }

  const GitClone& clone_;
  ImportedHistory& history_;
  Observer& observer_;
  const std::string empty_tree_ = clone_.ask({"hash-object", "-t", "tree", "--stdin"}).value_or("");
  std::string pairs_;            // Each commit with its first parent, one to a line.
  std::set<std::string> trees_;  // The id of every folder's every version.
};

}  // namespace

std::uint64_t compare_with_clone(const GitClone& clone, const std::vector<std::string>& tips,
                                 ImportedHistory& history, Observer& observer) {
  return CloneComparison(clone, history, observer).run(tips);
}

std::uint64_t compare_refs(const remote::Session& session, const std::vector<api::WholeRef>& refs,
                           Differences& differences) {
  std::map<std::string, api::WholeRef> on_server;
  for (api::WholeRef& ref : remote::all_whole_refs(session)) {
    on_server[ref.name] = ref;
  }
  std::uint64_t equal = 0;
  for (const api::WholeRef& ref : refs) {
    const auto found = on_server.find(ref.name);
    if (found == on_server.end()) {
      throw Error(Code::kCorrupt, "the server lacks " + quote(ref.name) + " after the import",
                  "somebody may have deleted it meanwhile", "import again");
    }
    if (found->second.revision == ref.revision && found->second.annotations == ref.annotations) {
      ++equal;
    } else {
      differences["kept as it is in FLR, where it has gone on or another way"].insert(ref.name);
    }
  }
  return equal;
}

}  // namespace flr::client
