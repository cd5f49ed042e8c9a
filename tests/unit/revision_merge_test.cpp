// Merging two revisions with no working copy, as the server can.
#include "lib/merge/revision_merge.h"

#include "flr-client/operations/move.h"
#include "flr-client/operations/switch_branch.h"
#include "tests/unit/team_fixture.h"

namespace flr::client {
namespace {

class RevisionMerging : public Team {
 protected:
  // Bob works on a branch that starts from these files, and Alice on main.
  RevisionMerging() {
    alice.write("src/motor.c", "1\n2\n3\n4\n5\n");
    alice.commit_all();
    operations::switch_branch(bob.acting(), {"main"});
    operations::switch_branch(bob.acting(), {.branch = "side", .create = true});
  }

  // Commits both sides, merges them, and commits that to main unless it has conflicts.
  RevisionMerge merge() {
    const std::uint64_t mine = alice.commit_all();
    const std::uint64_t theirs = bob.commit_all();
    RevisionMerge merged;
    operations::with_session(alice.acting(), [&](const remote::Session& session) {
      LineMerger lines(remote::Contents(session), {mine, theirs});
      merged = merge_revisions(lines, mine, theirs);
      if (merged.conflicts.empty()) {
        send_merged_text(lines, merged);
        session.call(api::Commit{.key = api::new_key(),
                                 .branch = "main",
                                 .message = "merge",
                                 .changes = merged.changes,
                                 .merged = theirs});
      }
    });
    operations::switch_branch(bob.acting(), {"main"});
    return merged;
  }
};

TEST_F(RevisionMerging, AnEditFollowsARenameAndANewFileItsFolder) {
  operations::move(alice.acting(), {"src", "firmware"});
  alice.write("firmware/motor.c", "alice\n2\n3\n4\n5\n");
  bob.write("src/motor.c", "1\n2\n3\n4\nbob\n");
  bob.write("src/brake.c", "brake\n");

  EXPECT_EQ(merge().followed, (Renames{{"src/brake.c", "firmware/brake.c"}}));
  EXPECT_EQ(bob.read("firmware/motor.c"), "alice\n2\n3\n4\nbob\n");
  EXPECT_EQ(bob.read("firmware/brake.c"), "brake\n");
  EXPECT_EQ(bob.read("src/motor.c"), std::nullopt);
}

TEST_F(RevisionMerging, ChangesToTheSameLinesAreAConflict) {
  alice.write("src/motor.c", "alice\n2\n3\n4\n5\n");
  bob.write("src/motor.c", "bob\n2\n3\n4\n5\n");
  EXPECT_EQ(merge().conflicts, std::set<std::string>{"src/motor.c"});
}

}  // namespace
}  // namespace flr::client
