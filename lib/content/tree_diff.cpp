#include "lib/content/tree_diff.h"

namespace flr {
namespace {

struct TreeDiff {
  TreeSource& source;
  const PathSet& paths;
  std::string_view after;
  const std::function<bool(Change)>& visit;
  Submodules submodules;

  [[nodiscard]] std::optional<Entry> shown(const Entry& entry) const {
    const bool is_hidden = entry.is_submodule() && submodules == Submodules::kHide;
    return is_hidden ? std::nullopt : std::optional(entry);
  }

  // Both of these return false once `visit` has returned false. `prefix` is empty or ends in '/'.
  bool folders(const std::string& prefix, const Id& from, const Id& to) {
    const auto old_tree = source.tree(from);
    const auto new_tree = source.tree(to);
    auto old_item = old_tree->items.begin();
    auto new_item = new_tree->items.begin();
    while (true) {
      const bool has_old = old_item != old_tree->items.end();
      const bool has_new = new_item != new_tree->items.end();
      if (!has_old && !has_new) {
        return true;
      }
      const bool take_old = has_old && (!has_new || old_item->key <= new_item->key);
      const bool take_new = has_new && (!has_old || new_item->key <= old_item->key);
      const std::string& key = take_old ? old_item->key : new_item->key;
      const auto before = take_old ? shown((old_item++)->entry) : std::nullopt;
      const auto now = take_new ? shown((new_item++)->entry) : std::nullopt;
      if (before != now && !item(prefix + key, before, now)) {
        return false;
      }
    }
  }

  bool item(const std::string& path, const std::optional<Entry>& before,
            const std::optional<Entry>& now) {
    if (!path.ends_with('/')) {
      return path <= after || !paths.contains(path) || visit({path, before, now});
    }
    const bool passed = path < after && !after.starts_with(path);
    if (passed || !paths.touches(std::string_view(path).substr(0, path.size() - 1))) {
      return true;
    }
    return folders(path, before ? before->id : Id(), now ? now->id : Id());
  }
};

}  // namespace

void diff_trees(TreeSource& source, const Id& from, const Id& to, const PathSet& paths,
                std::string_view after, const std::function<bool(Change)>& visit,
                Submodules submodules) {
  if (from != to) {
    TreeDiff{source, paths, after, visit, submodules}.folders("", from, to);
  }
}

}  // namespace flr
