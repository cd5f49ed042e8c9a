// The operations as a second front end would use them: no process, no terminal, no current folder.
#include <atomic>

#include "flr-client/operations/lock.h"
#include "flr-client/operations/resolve.h"
#include "flr-client/operations/status.h"
#include "flr-client/operations/undo.h"
#include "flr-client/operations/update.h"
#include "flr-client/workcopy/working_copy.h"
#include "tests/unit/team_fixture.h"

namespace flr::client {
namespace {

using Operations = Team;
using Paths = std::vector<std::string>;

// The error that `work` must throw.
Error refusal_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error;
  }
  ADD_FAILURE() << "nothing was refused";
  return {Code::kFailed, ""};
}

TEST_F(Operations, AWorkingDayPrintsNothing) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();

  alice.write(".flrattributes", "*.brd lock\n");
  alice.write("main.brd", "first board");
  alice.write("src/motor.c", "int speed = 1;\n");
  alice.commit_all();
  Member carol;
  join(carol, "carol");
  EXPECT_EQ(carol.read("main.brd"), "first board");

  // A lock keeps others out, and tells a front end why.
  EXPECT_EQ(operations::lock(alice.acting(), {{"main.brd"}, "routing"}), Paths{"main.brd"});
  const Error locked = refusal_of([&] { operations::lock(carol.acting(), {{"main.brd"}}); });
  EXPECT_EQ(locked.details().reason, Reason::kLockingLockedFile);
  EXPECT_EQ(locked.details().paths, Paths{"main.brd"});

  alice.write("main.brd", "second board");
  alice.write("src/motor.c", "int speed = 2;\n");
  const auto committed = operations::commit(alice.acting(), {.message = "Faster"});
  EXPECT_EQ(committed.committed.revision, 2);
  EXPECT_EQ(committed.committed.released, 1);
  EXPECT_EQ(committed.file_count, 2);

  // Carol has changed the same line.
  carol.write("src/motor.c", "int speed = 3;\n");
  EXPECT_EQ(refusal_of([&] { carol.commit_all(); }).details().reason, Reason::kChangedSinceUpdate);
  const auto updated = operations::update(carol.acting(), {});
  EXPECT_EQ(updated.position.revision, 2);
  EXPECT_EQ(updated.report.conflicts, Paths{"src/motor.c"});
  EXPECT_EQ(updated.conflicts.at("src/motor.c").kind, ConflictKind::kText);
  EXPECT_EQ(carol.read("main.brd"), "second board");
  EXPECT_NE(carol.read("src/motor.c").value().find("<<<<<<<"), std::string::npos);
  EXPECT_EQ(operations::status(carol.acting(), {}).files.at(0).status, FileStatus::kConflict);

  const auto undone = operations::undo(carol.acting(), {});
  EXPECT_EQ(undone.entry.command, "update");
  EXPECT_EQ(undone.restored, Paths{"src/motor.c"});
  EXPECT_EQ(carol.read("src/motor.c"), "int speed = 3;\n");

  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
}

TEST_F(Operations, AWarningGoesToTheObserverWithItsReason) {
  alice.write(".flrignore", "*.o\n");
  alice.write("motor.o", "object");
  operations::commit(alice.acting(),
                     {.paths = {".flrignore", "motor.o"}, .all = true, .message = "m"});
  ASSERT_EQ(alice.observer.notices.size(), 1);
  const Notice& notice = alice.observer.notices[0];
  EXPECT_EQ(notice.text, "'motor.o' is left out, since an ignore rule matches it");
  EXPECT_EQ(notice.details.reason, Reason::kIgnoredLeftOut);
  EXPECT_EQ(notice.details.paths, Paths{"motor.o"});
}

TEST_F(Operations, APathThatLeavesTheWorkingCopyIsRefused) {
  for (const char* path : {"../bob/f", "/etc/passwd", ".flr/index.db", "a//b"}) {
    EXPECT_EQ(refusal_of([&] { operations::status(alice.acting(), {{path}}); }).code(),
              Code::kInvalid)
        << path;
  }
}

// Cancels `work` at its first chance, then at its second, and so on, until it gets through.
// Returns how often it was cancelled.
int cancel_at_every_step(Member& member, const std::function<void()>& work,
                         const std::function<void()>& check) {
  for (int step = 0;; ++step) {
    std::atomic<int> asked = 0;
    member.observer.when_asked = [&] { return asked++ >= step; };
    try {
      work();
      member.observer.when_asked = nullptr;
      return step;
    } catch (const Cancelled&) {
      member.observer.when_asked = nullptr;
      check();
    }
  }
}

TEST_F(Operations, ACancelledCommitCommitsNothing) {
  alice.write("a/f", "one");
  alice.write("b/g", "two");
  const auto nothing_landed = [&] {
    const auto status = operations::status(alice.acting(), {});
    EXPECT_EQ(status.position.revision, 0);
    EXPECT_EQ(status.files.size(), 2);
  };
  EXPECT_GT(cancel_at_every_step(
                alice, [&] { EXPECT_EQ(alice.commit_all(), 1); }, nothing_landed),
            1);
  operations::update(bob.acting(), {});
  EXPECT_EQ(bob.read("b/g"), "two");
}

TEST_F(Operations, ACancelledUpdateLosesNoEdit) {
  alice.write("f", "1\n2\n3\n4\n5\n");
  alice.commit_all();
  operations::update(bob.acting(), {});
  alice.write("f", "alice\n2\n3\n4\n5\n");
  alice.write("new", "file");
  alice.commit_all();
  bob.write("f", "1\n2\n3\n4\nbob\n");

  const auto nothing_changed = [&] {
    EXPECT_EQ(operations::status(bob.acting(), {}).position.revision, 1);
    EXPECT_EQ(bob.read("f"), "1\n2\n3\n4\nbob\n");
    EXPECT_EQ(bob.read("new"), std::nullopt);
  };
  EXPECT_GT(cancel_at_every_step(
                bob, [&] { operations::update(bob.acting(), {}); }, nothing_changed),
            1);
  EXPECT_EQ(bob.read("f"), "alice\n2\n3\n4\nbob\n");
  EXPECT_EQ(bob.read("new"), "file");
}

TEST_F(Operations, AReaderBlocksAChangeButNoOtherReader) {
  alice.write("f", "one");
  alice.commit_all();
  alice.write("f", "two");
  Observer nobody;
  const WorkingCopy reader({alice.root, nobody}, WorkingCopy::Use::kRead);

  // Whoever has to wait reports that first, and is then cancelled here.
  alice.observer.when_asked = [&] { return !alice.observer.stages.empty(); };
  EXPECT_EQ(operations::status(alice.acting(), {}).files.at(0).status, FileStatus::kModified);
  EXPECT_EQ(alice.observer.stages, Paths());
  EXPECT_THROW(alice.commit_all(), Cancelled);
  EXPECT_TRUE(alice.observer.stages.at(0).starts_with("Waiting"));
}

TEST_F(Operations, AWaitingChangeHoldsBackNewReaders) {
  alice.write("f", "one");
  Observer nobody;
  const WorkingCopy reader({alice.root, nobody}, WorkingCopy::Use::kRead);

  // While the commit waits for that reader, a second reader arrives. It gives up if it must wait.
  RecordingObserver second;
  second.when_asked = [&] { return !second.stages.empty(); };
  alice.observer.when_asked = [&] {
    if (alice.observer.stages.empty()) {
      return false;
    }
    EXPECT_THROW(operations::status({alice.root, second}, {}), Cancelled);
    return true;
  };
  EXPECT_THROW(alice.commit_all(), Cancelled);
  EXPECT_TRUE(second.stages.at(0).starts_with("Waiting"));
}

TEST_F(Operations, AChangeBlocksAReader) {
  Observer nobody;
  const WorkingCopy changer({alice.root, nobody}, WorkingCopy::Use::kChange);
  alice.observer.when_asked = [&] { return !alice.observer.stages.empty(); };
  EXPECT_THROW(operations::status(alice.acting(), {}), Cancelled);
}

}  // namespace
}  // namespace flr::client
