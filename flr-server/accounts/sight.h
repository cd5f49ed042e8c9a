// The part of a collection that one user sees. For each path, the deepest folder with a rule
// decides. Paths match in any Unicode spelling. Threads: any, since it never changes.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace flr::server {

// A yes or a no for some folders, which holds below them too. The folders are in NFC.
using FolderFlags = std::map<std::string, bool, std::less<>>;

// The entry of the deepest folder that holds `path`, which must be in NFC. Null if there is none.
const FolderFlags::value_type* deepest_entry(const FolderFlags& flags, std::string_view path);

// Whether the file holds ignore, attribute or comment rules. Those bind the folders below it, so it
// is visible to whoever sees one of them.
bool is_rule_file(std::string_view path);

class Sight {
 public:
  // `is_shown` must have the root, "".
  explicit Sight(const FolderFlags& is_shown);

  // Whether a file or an empty folder at this path is visible.
  [[nodiscard]] bool sees(std::string_view path) const;
  // Whether the folder may hold both visible and hidden files.
  [[nodiscard]] bool is_mixed(std::string_view folder) const;
  // Whether anything at or below this path may be visible.
  [[nodiscard]] bool sees_into(std::string_view path) const { return sees(path) || is_mixed(path); }

  // The same for sights that see the same, and different for all others. It names no folder.
  [[nodiscard]] const std::string& key() const { return key_; }

 private:
  FolderFlags is_shown_;  // No entry repeats the one above it.
  std::set<std::string, std::less<>> mixed_;
  std::string key_;
};

}  // namespace flr::server
