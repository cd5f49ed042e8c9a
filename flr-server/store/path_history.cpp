#include "flr-server/store/path_history.h"

#include <fmt/core.h>
#include <algorithm>

#include "lib/base/text.h"

namespace flr::server {
namespace {

// One name that a file had.
struct NameSpan {
  std::string path;
  // The revision that renamed it away, after which the name may be another file's. 0 for none.
  std::uint64_t given_up = 0;
};

struct RenameRow {
  std::uint64_t revision;
  std::string source;
  std::string path;
};

// The renames on the way from `from` to `to`: back to where the two meet, then forward.
std::vector<RenameRow> renames_on_the_way(Store& store, std::uint64_t from, std::uint64_t to) {
  const Ancestry old_side = store.history.ancestry(from);
  const Ancestry new_side = store.history.ancestry(to);
  const std::uint64_t newest = std::max(from, to);
  std::uint64_t oldest = 1;
  while (oldest < newest && old_side.contains(oldest) == new_side.contains(oldest)) {
    ++oldest;
  }

  std::vector<RenameRow> backward;
  std::vector<RenameRow> forward;
  auto rows = store.database.query(
      "SELECT revision, source, path FROM renames WHERE revision BETWEEN ? AND ? ORDER BY revision",
      oldest, newest);
  while (rows.next()) {
    const std::uint64_t revision = rows.number(0);
    if (new_side.contains(revision) && !old_side.contains(revision)) {
      forward.push_back({revision, rows.text(1), rows.text(2)});
    } else if (old_side.contains(revision) && !new_side.contains(revision)) {
      backward.push_back({revision, rows.text(2), rows.text(1)});
    }
  }
  std::ranges::reverse(backward);
  std::ranges::move(forward, std::back_inserter(backward));
  return backward;
}

}  // namespace

std::set<std::uint64_t> revisions_touching(Store& store, const Ancestry& ancestry,
                                           const std::string& path) {
  std::set<std::uint64_t> found;
  std::set<std::pair<std::string, std::uint64_t>> followed;
  std::vector<NameSpan> names = {{path}};
  while (!names.empty()) {
    const NameSpan name = std::move(names.back());
    names.pop_back();
    auto rows = store.database.query(
        "SELECT t.revision, r.source FROM touched t LEFT JOIN renames r USING (revision, path)"
        " WHERE t.path = ? AND t.revision <= ? ORDER BY t.revision DESC",
        name.path, ancestry.newest());
    while (rows.next()) {
      // A newer change to the old name is this file's only if it was made beside the rename.
      const std::uint64_t revision = rows.number(0);
      const bool after_rename = name.given_up != 0 && revision >= name.given_up &&
                                store.history.ancestry(revision).contains(name.given_up);
      if (!ancestry.contains(revision) || after_rename) {
        continue;
      }
      found.insert(revision);
      if (!rows.is_null(1) && followed.emplace(name.path, revision).second) {
        names.push_back({rows.text(1), revision});
      }
      // A merge repeats a rename, and the branch that made it has more history under this name.
      if (!rows.is_null(1) && store.history.summary(revision).parents.size() < 2) {
        break;
      }
    }
  }
  return found;
}

std::uint64_t last_touching(Store& store, const Ancestry& ancestry, std::string_view path) {
  auto rows = store.database.query(
      "SELECT revision FROM touched WHERE path = ? AND revision <= ? ORDER BY revision DESC", path,
      ancestry.newest());
  while (rows.next()) {
    if (ancestry.contains(rows.number(0))) {
      return rows.number(0);
    }
  }
  return 0;
}

std::string last_change(Store& store, std::uint64_t head, std::string_view path) {
  const std::uint64_t number = last_touching(store, store.history.ancestry(head), path);
  return number == 0 ? "the branch"
                     : fmt::format("revision {} by {}", number,
                                   printable(store.history.summary(number).author.name));
}

std::map<std::string, std::string> earlier_names(Store& store, std::uint64_t from,
                                                 std::uint64_t to) {
  if (from == 0 || to == 0) {
    return {};
  }
  const Id old_tree = store.history.tree(from);
  const Id new_tree = store.history.tree(to);
  const auto has = [&](const Id& tree, const std::string& path) {
    return store.objects.lookup_file(tree, path).has_value();
  };

  // Follow each file of `from` along the way. Merges and other branches bring renames of names that
  // `from` never had, and those must not lead astray.
  std::map<std::string, std::string> first_names;
  for (const RenameRow& rename : renames_on_the_way(store, from, to)) {
    if (const auto earlier = first_names.find(rename.source); earlier != first_names.end()) {
      first_names[rename.path] = earlier->second;
    } else if (has(old_tree, rename.source)) {
      first_names[rename.path] = rename.source;
    }
  }

  // Keep what the two trees bear out, and let each old name continue only once.
  std::set<std::string> continued;
  std::erase_if(first_names, [&](const auto& names) {
    const auto& [now, before] = names;
    const bool moved = has(new_tree, now) && !has(old_tree, now) && !has(new_tree, before);
    return !moved || !continued.insert(before).second;
  });
  return first_names;
}

}  // namespace flr::server
