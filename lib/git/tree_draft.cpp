#include "lib/git/tree_draft.h"

#include "lib/base/error.h"
#include "lib/content/tree_diff.h"

namespace flr::git {

Id TreeDraft::previous(std::string_view path) {
  return trees_.lookup_file(root_, path).value_or(Entry()).id;
}

std::map<std::string, Entry> TreeDraft::files_within(const std::string& path) {
  std::map<std::string, Entry> files;
  if (const auto old = trees_.lookup(root_, path); old && old->is_folder()) {
    const auto take = [&](const Change& file) {
      files.emplace(join_path(path, file.path), *file.after);
      return true;
    };
    diff_trees(trees_, Id(), old->id, PathSet(), "", take, Submodules::kShow);
  } else if (old) {
    files.emplace(path, *old);
  }

  const auto apply = [&](const auto& edit) {
    files.erase(edit.first);
    if (edit.second) {
      files.emplace(edit.first, *edit.second);
    }
  };
  if (const auto own = edits_.find(path); own != edits_.end()) {
    apply(*own);
  }
  const std::string prefix = path.empty() ? "" : path + '/';
  for (auto edit = edits_.lower_bound(prefix);
       edit != edits_.end() && edit->first.starts_with(prefix); ++edit) {
    apply(*edit);
  }
  return files;
}

void TreeDraft::remove(const std::string& path) {
  for (const auto& [file, entry] : files_within(path)) {
    edits_[file].reset();
  }
}

void TreeDraft::remove_unless_replaced(const std::string& path) {
  const std::optional<Entry> old = trees_.lookup(root_, path);
  const auto edit = edits_.find(path);
  const bool is_file_gone_already =
      old && !old->is_folder() && edit != edits_.end() && !edit->second;
  if (!is_file_gone_already) {
    remove(path);
  }
}

void TreeDraft::put(const std::string& path, const Entry& entry) {
  // A stream could double the tree with each line, by copying a folder into itself.
  constexpr std::size_t kMaxEdits = 2'000'000;
  if (edits_.size() >= kMaxEdits) {
    throw Error(Code::kTooLarge, "a commit changes too many files");
  }
  check_path(path);
  remove(path);
  for (auto above = parent_path(path); !above.empty(); above = parent_path(above)) {
    const auto old = trees_.lookup(root_, above);
    if ((old && !old->is_folder()) || edits_.contains(std::string(above))) {
      edits_[std::string(above)].reset();
    }
  }
  edits_[path] = entry;
}

bool TreeDraft::copy(const std::string& from, const std::string& to, bool is_rename) {
  const std::map<std::string, Entry> files = files_within(from);
  if (is_rename) {
    remove(from);
  }
  remove(to);
  for (const auto& [old_path, entry] : files) {
    const std::size_t skipped = from.empty() ? 0 : std::min(from.size() + 1, old_path.size());
    const std::string path = join_path(to, std::string_view(old_path).substr(skipped));
    put(path, entry);
    if (is_rename) {
      const auto earlier = sources_.extract(old_path);
      sources_[path] = earlier ? earlier.mapped() : old_path;
    }
  }
  return !files.empty();
}

EditedTree TreeDraft::finish() {
  std::vector<Change> changes;
  for (const auto& [path, entry] : edits_) {
    // Some exporters restate every file in every commit.
    const auto old = trees_.lookup(root_, path);
    if (entry != (old && old->is_folder() ? std::nullopt : old)) {
      changes.push_back({.path = path, .after = entry});
    }
  }
  return edit_tree(trees_, root_, changes, Spellings::kAny);
}

}  // namespace flr::git
