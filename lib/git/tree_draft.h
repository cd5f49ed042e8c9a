// The tree of one commit while its file commands are applied, one after another. It follows git's
// rules: a command's path may be a file or a folder, and whatever is in the way of a new file is
// removed.
#pragma once

#include <map>

#include "lib/content/tree_edit.h"

namespace flr::git {

class TreeDraft {
 public:
  TreeDraft(TreeSource& trees, const Id& root) : trees_(trees), root_(root) {}

  // Returns the id of what a file held before the commit, as a base for a delta.
  Id previous(std::string_view path);
  // In every method except put(), the path "" means the root.
  void put(const std::string& path, const Entry& entry);
  void remove(const std::string& path);
  // Like remove(), but keeps a folder that has just replaced a file at `path`. Git's export deletes
  // such a file only after it has filled the folder.
  void remove_unless_replaced(const std::string& path);
  // Copies or renames a file or folder. Returns false if `from` does not exist.
  bool copy(const std::string& from, const std::string& to, bool is_rename);

  EditedTree finish();
  // Maps the new path of each renamed file to its old path.
  [[nodiscard]] const std::map<std::string, std::string>& sources() const { return sources_; }

 private:
  std::map<std::string, Entry> files_within(const std::string& path);

  TreeSource& trees_;
  const Id root_;
  std::map<std::string, std::optional<Entry>> edits_;
  std::map<std::string, std::string> sources_;
};

}  // namespace flr::git
