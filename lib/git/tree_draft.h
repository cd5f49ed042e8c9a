// A tree while a commit's file commands change it one after another, with git's rules: a path may
// be a file or a folder, and whatever is in the way of a new file goes.
#pragma once

#include <map>

#include "lib/content/tree_edit.h"

namespace flr::git {

class TreeDraft {
 public:
  TreeDraft(TreeSource& trees, const Id& root) : trees_(trees), root_(root) {}

  // What a file held before the commit, as a base for a delta.
  Id previous(std::string_view path);
  // The path "" is the root, for all but put().
  void put(const std::string& path, const Entry& entry);
  void remove(const std::string& path);
  // Git deletes a file after it has filled the folder that replaces it. That folder stays.
  void remove_unless_replaced(const std::string& path);
  // Returns false if there is no such file or folder.
  bool copy(const std::string& from, const std::string& to, bool is_rename);

  EditedTree finish();
  // Old path by new, of the files that were renamed.
  [[nodiscard]] const std::map<std::string, std::string>& sources() const { return sources_; }

 private:
  std::map<std::string, Entry> files_within(const std::string& path);

  TreeSource& trees_;
  const Id root_;
  std::map<std::string, std::optional<Entry>> edits_;
  std::map<std::string, std::string> sources_;
};

}  // namespace flr::git
