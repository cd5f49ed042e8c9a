#include "flr-server/store/lens.h"

#include "lib/base/lru_cache.h"
#include "lib/content/path.h"

namespace flr::server {

std::shared_ptr<const Lens::Filtered> Lens::filter(TreeSource& stored, const Place& place) const {
  static LruCache<std::string, Filtered> cache(16 << 20);
  const std::string key = sight_->key() + std::string(place.id.bytes()) + place.folder;
  if (auto known = cache.find(key)) {
    return known;
  }

  // Only the folders that have a rule below them need to be read.
  const auto filtered = std::make_shared<Filtered>(Filtered{.entry = {.mode = Mode::kFolder}});
  const std::shared_ptr<const Tree> whole = stored.tree(place.id);
  for (const TreeItem& item : whole->items) {
    const std::string path = join_path(place.folder, item.name());
    if (!item.entry.is_folder() || item.entry == empty_folder() || !sight_->is_mixed(path)) {
      // A hidden folder may have the name of a rule file.
      if (sight_->sees(item.entry.is_folder() && is_rule_file(path) ? path + "/." : path)) {
        filtered->tree.items.push_back(item);
      }
    } else if (const auto inner = filter(stored, {item.entry.id, path});
               !inner->tree.items.empty()) {
      filtered->tree.items.push_back({item.key, inner->entry});
    }
  }
  for (const TreeItem& item : filtered->tree.items) {
    filtered->entry.size += item.entry.size;
  }
  filtered->entry.id = Id::of(ObjectKind::kTree, filtered->tree.bytes());
  cache.insert(key, filtered, filtered->tree.memory() + 2 * key.size());
  return filtered;
}

Id Lens::visible_root(TreeSource& stored, const Id& root) const {
  const auto filtered = filter(stored, {root, ""});
  return filtered->tree.items.empty() ? Id() : filtered->entry.id;
}

Id Lens::open_root(TreeSource& stored, const Id& root) {
  const Id id = visible_root(stored, root);
  if (id && id != root) {
    places_.try_emplace(id, Place{root, ""});
  }
  return id;
}

std::shared_ptr<const Tree> Lens::listing(TreeSource& stored, const Id& id) {
  const auto found = places_.find(id);
  if (found == places_.end()) {
    return nullptr;
  }
  const Place place = found->second;
  const auto filtered = filter(stored, place);
  const std::shared_ptr<const Tree> whole = stored.tree(place.id);
  for (const TreeItem& item : filtered->tree.items) {
    const Entry* original = item.entry.is_folder() ? whole->find(item.name()) : &item.entry;
    if (original->id != item.entry.id && !places_.contains(item.entry.id)) {
      places_.emplace(item.entry.id, Place{original->id, join_path(place.folder, item.name())});
    }
  }
  return {filtered, &filtered->tree};
}

}  // namespace flr::server
