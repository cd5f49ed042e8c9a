// Tests the editing and comparing of trees against a model: a plain map from paths to files.
#include <gtest/gtest.h>

#include <random>

#include "lib/base/error.h"
#include "lib/content/tree_diff.h"
#include "lib/content/tree_edit.h"

namespace flr {
namespace {

using Files = std::map<std::string, Entry>;

class MemoryTrees : public TreeSource {
 public:
  Id edit(const Id& root, const std::vector<Change>& changes) {
    const EditedTree edited = edit_tree(*this, root, changes);
    for (const NewTree& tree : edited.trees) {
      listings_[tree.id] = tree.bytes;
    }
    return edited.root;
  }

 private:
  std::shared_ptr<const Tree> load_tree(const Id& id) override {
    return std::make_shared<const Tree>(Tree::parse(listings_.at(id)));
  }

  std::map<Id, std::string> listings_;
};

std::vector<Change> changes_between(const Files& before, const Files& after) {
  std::map<std::string, Change> by_path;
  for (const auto& [path, entry] : before) {
    by_path[path] = {path, entry};
  }
  for (const auto& [path, entry] : after) {
    by_path[path] = {path, by_path[path].before, entry};
  }
  std::vector<Change> changes;
  for (const auto& [path, change] : by_path) {
    if (change.before != change.after) {
      changes.push_back(change);
    }
  }
  return changes;
}

// The names sort just before and after '/', and each is sometimes a file and sometimes a folder.
Files random_files(std::mt19937& generator) {
  const std::vector<std::string> names = {"a", "a.b", "a0", "b"};
  Files files;
  for (auto count = generator() % 12; count > 0; --count) {
    std::string path;
    for (auto depth = 1 + generator() % 3; depth > 0; --depth) {
      path = join_path(path, names[generator() % names.size()]);
    }
    std::erase_if(files, [&](const auto& file) {
      return is_within(file.first, path) || is_within(path, file.first);
    });
    files[path] = entry_for(Mode::kFile, std::to_string(generator() % 2));
  }
  return files;
}

TEST(Trees, EditsAndDiffsAgreeWithAModel) {
  std::mt19937 generator(1);
  MemoryTrees trees;
  Files files;
  Id root = trees.edit({}, {});
  for (int round = 0; round < 500; ++round) {
    const Files next = random_files(generator);
    const std::vector<Change> changes = changes_between(files, next);
    const Id next_root = trees.edit(root, changes);
    ASSERT_EQ(next_root, trees.edit({}, changes_between({}, next)));

    // Ask for one change at a time, so that the comparison resumes from every possible path.
    std::vector<Change> found;
    for (std::size_t page = 0; page <= changes.size(); ++page) {
      const std::string after = found.empty() ? "" : found.back().path;
      diff_trees(trees, root, next_root, PathSet(), after, [&](const Change& change) {
        found.push_back(change);
        return false;
      });
    }
    ASSERT_EQ(found, changes);
    files = next;
    root = next_root;
  }
}

TEST(Trees, RefuseNamesThatADiskCouldNotKeepApart) {
  MemoryTrees trees;
  const Entry file = entry_for(Mode::kFile, "x");
  EXPECT_THROW(trees.edit({}, {{"a", {}, file}, {"a/b", {}, file}}), Error);
  EXPECT_THROW(trees.edit({}, {{"cafe\xcc\x81", {}, file}, {"caf\xc3\xa9", {}, file}}), Error);
}

}  // namespace
}  // namespace flr
