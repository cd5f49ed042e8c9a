#include "flr-client/migrate/git_lock_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <iterator>
#include <set>
#include <sstream>
#include <utility>

#include "flr-client/migrate/git_attributes.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/content/tree_diff.h"
#include "lib/remote/fetching.h"

namespace flr::client {
bool note_lock_rules(const remote::Session& session, const api::ImportRefs& refs,
                     ImportedHistory& history) {
  const auto read = [&](const std::optional<Entry>& file) {
    const bool is_readable = file && file->is_regular() && file->size <= kSmallFileBytes;
    return is_readable ? remote::read_file(session, *file) : "";
  };
  // Each branch is compared with the one before it, so that a file that they share is read once.
  Id seen;
  bool has_rules = false;
  for (const api::WholeRef& ref : refs.refs) {
    if (!ref.name.starts_with(api::kBranchPrefix)) {
      continue;
    }
    const Id tree = history.commits.at(ref.revision).tree;
    diff_trees(history, std::exchange(seen, tree), tree, PathSet(), "", [&](const Change& change) {
      if (!change.after || base_name(change.path) != kGitAttributesFile) {
        return true;
      }
      const ConvertedAttributes converted = convert_git_attributes(
          read(change.after), read(history.lookup_file(tree, kGitAttributesFile)));
      if (!converted.locked.empty()) {
        history
            .differences[fmt::format("lockable by {}, which FLR does not read", quote(change.path))]
            .insert(converted.locked.begin(), converted.locked.end());
      } else if (!converted.lines.empty()) {
        history.differences["rules that FLR does not read"].insert(change.path);
      }
      has_rules = has_rules || !converted.lines.empty();
      return true;
    });
  }
  return has_rules;
}

}  // namespace flr::client
