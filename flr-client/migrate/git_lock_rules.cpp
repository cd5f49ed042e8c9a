#include "flr-client/migrate/git_lock_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <iterator>
#include <set>
#include <sstream>
#include <utility>

#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/content/tree_diff.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

constexpr std::string_view kGitAttributes = ".gitattributes";
constexpr std::string_view kMacro = "[attr]";

// A pattern or a macro's name, and the attributes after it.
using Line = std::pair<std::string, std::vector<std::string>>;

std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> lines;
  for (const std::string_view line : typed_lines(text)) {
    std::istringstream words{std::string(line)};
    std::string first;
    if (words >> std::quoted(first) && !first.starts_with('#')) {
      lines.emplace_back(first,
                         std::vector<std::string>(std::istream_iterator<std::string>(words), {}));
    }
  }
  return lines;
}

bool has_any(const Line& line, const std::set<std::string>& attributes) {
  return std::ranges::any_of(line.second,
                             [&](const std::string& word) { return attributes.contains(word); });
}

// "lockable", and each macro that sets it, itself or through another.
std::set<std::string> words_for_lockable(const std::vector<Line>& lines) {
  std::set<std::string> words = {"lockable", "lockable=true"};
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (const Line& line : lines) {
      if (line.first.starts_with(kMacro) && has_any(line, words)) {
        has_grown |= words.insert(line.first.substr(kMacro.size())).second;
      }
    }
  }
  return words;
}

}  // namespace

void note_lock_rules(const remote::Session& session, const api::ImportRefs& refs,
                     ImportedHistory& history) {
  const auto read = [&](const std::optional<Entry>& file) {
    const bool is_readable = file && file->is_regular() && file->size <= kSmallFileBytes;
    return lines_of(is_readable ? remote::read_file(session, *file) : "");
  };
  // Each branch is compared with the one before it, so that a file that they share is read once.
  Id seen;
  for (const api::WholeRef& ref : refs.refs) {
    if (!ref.name.starts_with(api::kBranchPrefix)) {
      continue;
    }
    const Id tree = history.commits.at(ref.revision).tree;
    diff_trees(history, std::exchange(seen, tree), tree, PathSet(), "", [&](const Change& change) {
      if (!change.after || base_name(change.path) != kGitAttributes) {
        return true;
      }
      // Only the root's file can define macros.
      const std::set<std::string> words =
          words_for_lockable(read(history.lookup_file(tree, kGitAttributes)));
      for (const Line& line : read(change.after)) {
        if (!line.first.starts_with(kMacro) && has_any(line, words)) {
          history
              .differences[fmt::format("lockable by {}, which FLR does not read; commit a "
                                       ".flrattributes beside it, with each "
                                       "pattern and then 'lock'",
                                       quote(change.path))]
              .insert(line.first);
        }
      }
      return true;
    });
  }
}

}  // namespace flr::client
