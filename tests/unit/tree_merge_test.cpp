// What a three-way merge plans for each path, with and without renames.
#include "lib/merge/tree_merge.h"

#include <gtest/gtest.h>

#include "lib/merge/folder_moves.h"

namespace flr {
namespace {

Entry version(std::string_view content, Mode mode = Mode::kFile) {
  return entry_for(mode, content);
}

Change edit_of(const std::string& path, std::string_view content) {
  return {path, version("base"), version(content)};
}

Change deletion_of(const std::string& path) {
  return {path, version("base")};
}

Change addition_of(const std::string& path, std::string_view content) {
  return {path, {}, version(content)};
}

std::vector<Change> rename_of(const std::string& from, const std::string& to,
                              bool is_guess = false) {
  return {deletion_of(from), {to, {}, version("base"), from, is_guess}};
}

MergedPaths planned(const std::vector<Change>& mine, const std::vector<Change>& theirs) {
  return merge_trees(MergeSides::of(mine, theirs));
}

TEST(MergePlan, AChangeOfOneSideOrTheSameOfBothIsTaken) {
  const MergedPaths plan =
      planned({edit_of("both", "same")},
              {edit_of("both", "same"), edit_of("f", "theirs"), deletion_of("g")});
  EXPECT_EQ(plan.at("both").result, version("same"));
  EXPECT_EQ(plan.at("f").result, version("theirs"));
  EXPECT_EQ(plan.at("g").result, std::nullopt);
  for (const auto& [path, file] : plan) {
    EXPECT_EQ(file.conflict, ConflictKind::kNone) << path;
    EXPECT_FALSE(file.needs_content_merge) << path;
  }
}

TEST(MergePlan, TwoEditsAreLeftToTheMergeOfLines) {
  const Merged file = planned({edit_of("f", "mine")}, {edit_of("f", "theirs")}).at("f");
  EXPECT_TRUE(file.needs_content_merge);
  EXPECT_EQ(file.result, version("mine"));
}

TEST(MergePlan, ANewModeAndAnEditAreBothKept) {
  const Change made_executable{"f", version("base"), version("base", Mode::kExecutable)};
  const Merged file = planned({made_executable}, {edit_of("f", "theirs")}).at("f");
  EXPECT_EQ(file.result, version("theirs", Mode::kExecutable));
  EXPECT_FALSE(file.needs_content_merge);
}

TEST(MergePlan, AnEditAgainstADeletionKeepsTheEdit) {
  const MergedPaths plan =
      planned({edit_of("f", "mine"), deletion_of("g")}, {deletion_of("f"), edit_of("g", "theirs")});
  EXPECT_EQ(plan.at("f").conflict, ConflictKind::kDeletedByThem);
  EXPECT_EQ(plan.at("f").result, version("mine"));
  EXPECT_EQ(plan.at("g").conflict, ConflictKind::kDeletedByMe);
  EXPECT_EQ(plan.at("g").result, version("theirs"));
}

TEST(MergePlan, AFileCannotStandWhereTheOtherSideHasAFolder) {
  const MergedPaths plan = planned({addition_of("x", "file")}, {addition_of("x/f", "inside")});
  EXPECT_EQ(plan.at("x").conflict, ConflictKind::kFileOrFolder);
  EXPECT_EQ(plan.at("x/f").result, version("inside"));
}

TEST(MergeOfRenames, AnEditFollowsTheOtherSidesRename) {
  const MergedPaths plan = planned({edit_of("old", "mine")}, rename_of("old", "new"));
  EXPECT_EQ(plan.at("old").result, std::nullopt);
  EXPECT_EQ(plan.at("new").result, version("mine"));
  EXPECT_EQ(plan.at("new").my_path, "old");
  EXPECT_EQ(plan.at("new").conflict, ConflictKind::kNone);
}

TEST(MergeOfRenames, ADoubtfulGuessCarriesNoEdit) {
  const MergedPaths plan = planned({edit_of("old", "mine")}, rename_of("old", "new", true));
  EXPECT_EQ(plan.at("old").conflict, ConflictKind::kGuessedRename);
  EXPECT_EQ(plan.at("old").guessed_path, "new");
  EXPECT_EQ(plan.at("new").result, version("base"));
}

TEST(MergeOfRenames, TwoNewNamesAreAConflictOnBoth) {
  const MergedPaths plan = planned(rename_of("old", "mine"), rename_of("old", "theirs"));
  EXPECT_EQ(plan.at("mine").conflict, ConflictKind::kRenamedTwice);
  EXPECT_EQ(plan.at("theirs").conflict, ConflictKind::kRenamedTwice);
}

Followers followers_of(const Renames& renames, bool folder_remains) {
  Followers found;
  find_followers(
      renames, [&](const std::string& /*folder*/) { return folder_remains; }, {"src/new.c"}, found);
  return found;
}

TEST(MergeOfRenames, ANewFileGoesWhereMostOfItsFolderWent) {
  const Renames renames = {{"src/a", "lib/a"}, {"src/b", "lib/b"}, {"src/c", "other/c"}};
  EXPECT_EQ(followers_of(renames, false).moved, (Renames{{"src/new.c", "lib/new.c"}}));
  EXPECT_EQ(followers_of(renames, true).moved, Renames());
}

TEST(MergeOfRenames, ANewFileStaysIfItsFolderWasSplitEvenly) {
  const Followers found = followers_of({{"src/a", "lib/a"}, {"src/b", "other/b"}}, false);
  EXPECT_EQ(found.moved, Renames());
  EXPECT_EQ(found.undecided, std::vector<std::string>{"src/new.c"});
}

}  // namespace
}  // namespace flr
