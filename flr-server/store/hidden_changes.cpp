#include "flr-server/store/hidden_changes.h"

#include <algorithm>

#include "flr-server/accounts/access.h"
#include "flr-server/store/visible.h"
#include "lib/content/tree_diff.h"

namespace flr::server {
namespace {

void require_visible_paths(const Sight* sight, const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    require_visible(sight, change.path);
    require_visible(sight, change.old_path());
  }
}

// A hidden file that both sides lack may have gone different ways, which no comparison by path
// shows.
void require_no_disputed_renames(Store& store, const Sight& sight, std::uint64_t base,
                                 std::uint64_t head, std::uint64_t merged) {
  const Id merged_tree = store.history.tree(merged);
  diff_trees(store.objects, store.history.tree(base), store.history.tree(head), PathSet(), "",
             [&](const Change& change) {
               if (!change.after && !sight.sees(change.path) &&
                   !store.objects.lookup_file(merged_tree, change.path) &&
                   store.renames.is_renamed_after(change.path, base)) {
                 throw refused_over_hidden_files();
               }
               return true;
             });
}

}  // namespace

void require_visible_changes(const CollectionView& collection, const std::vector<Change>& changes) {
  if (collection.sight() == nullptr) {
    return;
  }
  require_visible_paths(collection.sight(), changes);
  collection.read([&](Store& store) {
    for (const Change& change : changes) {
      for (const std::optional<Entry>& version : {change.before, change.after}) {
        if (version) {
          require_visible_object(store, version->id);
        }
      }
    }
  });
}

void require_visible_commit(const CollectionView& collection, api::Commit& request) {
  const Sight* sight = collection.sight();
  if (request.merged != 0 && request.sight &&
      *request.sight != (sight != nullptr ? sight->key() : "")) {
    throw Error(Code::kOutOfDate,
                "the folders that you have access to have changed since this merge began", "",
                {Reason::kSightChanged});
  }
  if (sight == nullptr) {
    return;
  }
  for (const api::FolderChange& folder : request.folders) {
    require_visible(sight, folder.path);
  }
  for (const api::FileVersion& pick : request.picks) {
    require_visible(sight, pick.path);
  }
  if (!request.only_check) {
    require_visible_changes(collection, request.changes);
    return;
  }
  require_visible_paths(sight, request.changes);
  collection.read([&](Store& store) {
    for (Change& change : request.changes) {
      if (change.after && is_rule_file(change.path) &&
          !is_visible_object(store, change.after->id)) {
        change.after->id = Id::of(change.after->id.kind(), api::new_key());
      }
    }
  });
}

std::vector<Change> hidden_changes_of_merge(Store& store, const Sight& sight, std::uint64_t head,
                                            std::uint64_t merged) {
  std::vector<Id> bases;
  for (const std::uint64_t base : store.history.merge_bases({head}, {merged})) {
    bases.push_back(store.history.tree(base));
    require_no_disputed_renames(store, sight, base, head, merged);
  }
  bases.resize(std::max<std::size_t>(bases.size(), 1));

  std::vector<Change> taken;
  diff_trees(store.objects, store.history.tree(head), store.history.tree(merged), PathSet(), "",
             [&](Change change) {
               const auto all_bases_have = [&](const std::optional<Entry>& version) {
                 return std::ranges::all_of(bases, [&](const Id& tree) {
                   return store.objects.lookup_file(tree, change.path) == version;
                 });
               };
               if (sight.sees(change.path) || all_bases_have(change.after)) {
                 return true;
               }
               if (!all_bases_have(change.before)) {
                 throw refused_over_hidden_files();
               }
               taken.push_back(std::move(change));
               return true;
             });
  return taken;
}

bool differ_in_hidden_files(Store& store, const Sight& sight, std::uint64_t from,
                            std::uint64_t to) {
  const Id old_tree = store.history.tree(from);
  const Id new_tree = store.history.tree(to);
  bool is_found = false;
  const auto look_at = [&](const std::string& path) {
    return !(is_found = is_found || !sight.sees(path));
  };
  diff_trees(
      store.objects, old_tree, new_tree, PathSet(), "",
      [&](const Change& change) { return look_at(change.path); }, Submodules::kShow);
  diff_empty_folders(store.objects, old_tree, new_tree, PathSet(),
                     [&](const std::string& path, bool /*is_added*/) { look_at(path); });
  return is_found;
}

}  // namespace flr::server
