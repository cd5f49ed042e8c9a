// How the rules for a user, their groups and everyone combine.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "flr-server/accounts/access.h"

namespace flr::server {
namespace {

using api::Role;

constexpr Grantee kUser = 1;
constexpr Grantee kStaff = -1;
constexpr Grantee kTemps = -2;

AccessRule role_rule(Grantee grantee, Role role, const char* folder = "") {
  return {grantee, folder, role};
}
AccessRule only_rule(Grantee grantee, Role role, const char* folder) {
  return {grantee, folder, role, true};
}
AccessRule none_rule(Grantee grantee, const char* folder) {
  return {grantee, folder, Role::kNone, true};
}

// As in "=write secret=none".
std::string decided(const std::vector<AccessRule>& rules) {
  std::vector<std::string> words;
  for (const auto& [folder, role] : decide_access(rules).folders) {
    words.push_back(folder + '=' + name_of(role));
  }
  return fmt::to_string(fmt::join(words, " "));
}

TEST(AccessTest, AUsersOwnRuleBeatsTheirGroups) {
  EXPECT_EQ(decided({role_rule(kUser, Role::kRead), role_rule(kStaff, Role::kAdmin)}), "=read");
  EXPECT_EQ(decided({none_rule(kUser, ""), only_rule(kUser, Role::kRead, "a"),
                     role_rule(kStaff, Role::kAdmin), none_rule(kTemps, "a")}),
            "=none a=read");
  EXPECT_EQ(decided({none_rule(kUser, "a"), only_rule(kStaff, Role::kRead, "a/b")}), "=none");
}

TEST(AccessTest, AGroupStillHidesAFolderInsideWhatTheUserWasGiven) {
  EXPECT_EQ(decided({role_rule(kUser, Role::kWrite), none_rule(kTemps, "a")}), "=write a=none");
}

TEST(AccessTest, AmongGroupsNoneWinsAndTheRestAddsUp) {
  EXPECT_EQ(decided({only_rule(kStaff, Role::kRead, "a/b"), none_rule(kTemps, "a")}), "=none");
  EXPECT_EQ(decided({only_rule(kStaff, Role::kRead, "a"), only_rule(kTemps, Role::kWrite, "b")}),
            "=none a=read b=write");
  EXPECT_EQ(decided({role_rule(kStaff, Role::kWrite), only_rule(kTemps, Role::kRead, "a")}),
            "=write");
  EXPECT_EQ(decided({only_rule(kStaff, Role::kWrite, "a"), only_rule(kTemps, Role::kRead, "a/b")}),
            "=none a=write");
}

TEST(AccessTest, AGroupBeatsEveryone) {
  EXPECT_EQ(decided({none_rule(kForEveryone, "a"), role_rule(kUser, Role::kRead)}), "=read a=none");
  EXPECT_EQ(decided({none_rule(kForEveryone, "a"), role_rule(kUser, Role::kRead),
                     only_rule(kStaff, Role::kWrite, "a")}),
            "=read a=write");
}

TEST(AccessTest, OneGranteesDeepestRuleDecides) {
  EXPECT_EQ(decided({only_rule(kStaff, Role::kWrite, "a"), none_rule(kStaff, "a/b"),
                     only_rule(kStaff, Role::kRead, "a/b/c")}),
            "=none a=write a/b=none a/b/c=read");
}

TEST(AccessTest, ARuleAboutWritingShowsNothing) {
  EXPECT_EQ(decided({role_rule(kForEveryone, Role::kWrite, "b"),
                     role_rule(kStaff, Role::kWrite, "c"), only_rule(kTemps, Role::kRead, "a")}),
            "=none a=read");
}

TEST(SightTest, ItShowsTheRuleFilesAboveAVisibleFolderAndNoOthers) {
  const Sight sight({{"", false}, {"a/b", true}, {"a/b/c", false}});
  for (const char* path : {".flrcomments", "a/.flrattributes", "a/.gitignore", "a/b", "a/b/cc"}) {
    EXPECT_TRUE(sight.sees(path)) << path;
  }
  for (const char* path : {"a", "a/bb", "a/x/.flrignore", "a/b/c/.flrattributes", "README.md"}) {
    EXPECT_FALSE(sight.sees(path)) << path;
  }
}

TEST(SightTest, ItsKeyDependsOnlyOnWhatItShows) {
  const Sight sight({{"", false}, {"a", true}});
  EXPECT_EQ(sight.key(), Sight({{"", false}, {"a", true}, {"a/b", true}, {"c", false}}).key());
  EXPECT_NE(sight.key(), Sight({{"", true}, {"a", false}}).key());
}

}  // namespace
}  // namespace flr::server
