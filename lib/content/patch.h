// One changed file as text: a unified diff with git's headers, which `patch -p1` applies.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lib/content/entry.h"
#include "lib/content/text_diff.h"

namespace flr {

struct FileDiff {
  // For a renamed file, `before` is what its old path held.
  Change change;
  bool is_binary = false;  // The content differs, and cannot be shown as lines.
  std::vector<Hunk> hunks;
  bool is_purged = false;           // That is why it counts as binary.
  bool has_too_many_lines = false;  // Or that: see kMaxComparedLines.

  // Takes what diff_lines() returned.
  void set_hunks(std::optional<std::vector<Hunk>> found);
};

// Joins each added file that has a `from` with the deletion of that path, where `changes` has it.
std::vector<Change> fold_renames(std::vector<Change> changes);

// "added", "deleted", "renamed" or "modified".
std::string_view change_state(const Change& change);

// Whether diff_file() will ask for the content of this change.
bool needs_content(const Change& change);

// `read` is given change.before or change.after, and which of the two it is.
FileDiff diff_file(const Change& change,
                   const std::function<std::string(const Entry&, bool is_after)>& read);

// The lines before the hunks, each with its line end. For a binary file they give the sizes, in a
// form that `patch` passes over.
std::string patch_header(const FileDiff& diff);

}  // namespace flr
