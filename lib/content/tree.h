// A folder's listing. Listings name the listings of their folders, which makes a hash tree.
//
// Items are in byte order of their keys: the name, plus '/' for a folder. A walk therefore meets
// files in byte order of their whole paths. Only the root may be empty.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lib/content/entry.h"

namespace flr {

// About 250,000 names.
inline constexpr std::size_t kMaxTreeBytes = 16 << 20;

struct TreeItem {
  std::string key;
  Entry entry;

  [[nodiscard]] std::string_view name() const {
    return std::string_view(key).substr(0, key.size() - (entry.is_folder() ? 1 : 0));
  }
};

struct Tree {
  std::vector<TreeItem> items;

  // Throws kCorrupt unless `bytes` is a well-formed listing.
  static Tree parse(std::string_view bytes);
  [[nodiscard]] std::string bytes() const;
  // Roughly what it takes, for a cache.
  [[nodiscard]] std::size_t memory() const;

  // Null if there is neither a file nor a folder of that name.
  [[nodiscard]] const Entry* find(std::string_view name) const;
};

// Where listings come from.
class TreeSource {
 public:
  virtual ~TreeSource() = default;

  // The id of nothing reads as an empty listing.
  std::shared_ptr<const Tree> tree(const Id& id);
  // What `path` holds below the listing `root`. The path "" gives the root itself.
  std::optional<Entry> lookup(const Id& root, std::string_view path);
  // The same, but a folder or a submodule counts as nothing.
  std::optional<Entry> lookup_file(const Id& root, std::string_view path);

 private:
  virtual std::shared_ptr<const Tree> load_tree(const Id& id) = 0;
};

}  // namespace flr
