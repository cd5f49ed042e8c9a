// The numbered rules of lock_rules.h, through real commits to a real collection file.
#include <gtest/gtest.h>

#include "flr-server/store/collections.h"
#include "flr-server/store/commit.h"
#include "flr-server/store/lock_rules.h"
#include "tests/unit/server_temp_folder.h"

namespace flr::server {
namespace {

// Returns the reason of the error that `action` throws, or nullopt if it succeeds.
std::optional<Reason> reason_thrown_by(const std::function<void()>& action) {
  try {
    action();
    return std::nullopt;
  } catch (const Error& error) {
    return error.details().reason;
  }
}

// The branches "main" and "side" both start at a revision in which pcb.brd needs a lock.
class LockRulesTest : public testing::Test {
 protected:
  LockRulesTest() {
    api::Commit first = edit("main", "pcb.brd", "v1");
    first.changes.push_back({".flrattributes", std::nullopt, upload("*.brd lock\n")});
    EXPECT_EQ(commit("alice", first), std::nullopt);
    collection.write([](Store& store) { store.refs.set("side", RefKind::kBranch, 1); });
  }

  Collection& create_collection() {
    collections.create("robot", [](const CatalogEntry& /*entry*/) {});
    return collections.open("robot");
  }

  Entry upload(const std::string& content) {
    const Entry entry = entry_for(Mode::kFile, content);
    const auto prepared = collection.read(
        [&](Store& store) { return store.objects.prepare({api::pack_object(entry.id, content)}); });
    collection.insert(prepared);
    return entry;
  }

  std::uint64_t head(const std::string& branch) {
    return collection.read([&](Store& store) { return store.refs.head(branch); });
  }

  std::optional<Entry> file(const std::string& branch, const std::string& path) {
    return collection.read([&](Store& store) {
      return store.objects.lookup_file(store.history.tree(store.refs.head(branch)), path);
    });
  }

  // ---- Requests from a client that is up to date.

  api::Commit edit(const std::string& branch, const std::string& path, const std::string& content) {
    return {.branch = branch, .changes = {{path, file(branch, path), upload(content)}}};
  }

  api::Commit move_file(const std::string& branch, const std::string& from, const std::string& to) {
    const std::optional<Entry> entry = file(branch, from);
    return {.branch = branch,
            .changes = {{from, entry, std::nullopt}, {to, std::nullopt, entry, from}}};
  }

  api::Lock claim(const std::string& branch, const std::string& path = "pcb.brd") {
    return {.branch = branch, .files = {{path, file(branch, path)}}};
  }

  // ---- Each returns the reason for a refusal, or nullopt if it succeeds.

  std::optional<Reason> commit(const std::string& user, api::Commit request) {
    const WriteRules anywhere({{"", true}});
    request.key = api::new_key();
    return reason_thrown_by([&] { publish_commit(collection, request, user, anywhere); });
  }

  std::optional<Reason> lock(const std::string& user, const api::Lock& request) {
    return reason_thrown_by(
        [&] { collection.write([&](Store& store) { take_locks(store, request, user); }); });
  }

  std::optional<Reason> unlock(const std::string& user, api::Role role,
                               const api::Unlock& request) {
    return reason_thrown_by([&] {
      collection.write([&](Store& store) { release_locks(store, request, user, role); });
    });
  }

  // The user who holds the lock, or an empty string.
  std::string holder(const std::string& path = "pcb.brd") {
    return collection.read(
        [&](Store& store) { return store.locks.find(path).value_or(Lock()).user; });
  }

  // Alice locks pcb.brd, and commits a second version.
  void commit_new_version(const std::string& branch, bool keep_lock) {
    EXPECT_EQ(lock("alice", claim(branch)), std::nullopt);
    api::Commit request = edit(branch, "pcb.brd", "v2");
    request.keep_locks = keep_lock;
    EXPECT_EQ(commit("alice", request), std::nullopt);
  }

  TempFolder temp;
  Storage storage{DataPaths(temp.path()), {}};
  Collections collections{temp.path(), {}, storage};
  Collection& collection = create_collection();
};

TEST_F(LockRulesTest, EditingAMarkedFileNeedsALockAndAddingOneDoesNot) {
  EXPECT_EQ(commit("bob", edit("main", "pcb.brd", "v2")), Reason::kNeedsLock);
  EXPECT_EQ(commit("bob", edit("main", "new.brd", "v1")), std::nullopt);
}

TEST_F(LockRulesTest, ACommitCannotLiftTheRuleForItself) {
  api::Commit request = edit("main", "pcb.brd", "v2");
  request.changes.push_back({".flrattributes", file("main", ".flrattributes"), std::nullopt});
  EXPECT_EQ(commit("bob", request), Reason::kNeedsLock);
}

TEST_F(LockRulesTest, ACommitReleasesTheLock) {
  commit_new_version("main", /*keep_lock=*/false);
  EXPECT_EQ(holder(), "");
}

TEST_F(LockRulesTest, ALockStopsOthersOnEveryBranch) {
  ASSERT_EQ(lock("alice", claim("main")), std::nullopt);
  for (const std::string branch : {"main", "side"}) {
    EXPECT_EQ(lock("bob", claim(branch)), Reason::kLockingLockedFile);
    EXPECT_EQ(commit("bob", edit(branch, "pcb.brd", "v2")), Reason::kCommittingLockedFile);
    EXPECT_EQ(commit("bob", move_file(branch, "pcb.brd", "b.brd")), Reason::kCommittingLockedFile);
  }
}

TEST_F(LockRulesTest, ForceNeverTakesAnotherUsersLock) {
  ASSERT_EQ(lock("alice", claim("main")), std::nullopt);
  api::Lock forced = claim("main");
  forced.force = true;
  EXPECT_EQ(lock("bob", forced), Reason::kLockingLockedFile);
  EXPECT_EQ(holder(), "alice");
}

TEST_F(LockRulesTest, ACallTakesAllOfItsLocksOrNone) {
  ASSERT_EQ(lock("alice", claim("main")), std::nullopt);
  api::Lock both = claim("main", ".flrattributes");
  both.files.push_back(claim("main").files[0]);
  EXPECT_EQ(lock("bob", both), Reason::kLockingLockedFile);
  EXPECT_EQ(holder(".flrattributes"), "");
}

TEST_F(LockRulesTest, AnOldVersionCannotBeLocked) {
  const api::Lock on_first_version = claim("main");
  commit_new_version("main", /*keep_lock=*/false);
  EXPECT_EQ(lock("bob", on_first_version), Reason::kLockingOldVersion);
}

TEST_F(LockRulesTest, ANewerVersionOnAnotherBranchPreventsALockUnlessItIsForced) {
  commit_new_version("side", /*keep_lock=*/false);
  api::Lock request = claim("main");
  EXPECT_EQ(lock("bob", request), Reason::kNewerOnOtherBranch);
  request.force = true;
  EXPECT_EQ(lock("bob", request), std::nullopt);
  EXPECT_EQ(commit("bob", edit("main", "pcb.brd", "v3")), std::nullopt);
}

TEST_F(LockRulesTest, AnExemptBranchPreventsNoLock) {
  commit_new_version("side", /*keep_lock=*/false);
  collection.write([](Store& store) { store.refs.set_exempt("side", true); });
  EXPECT_EQ(lock("bob", claim("main")), std::nullopt);
}

TEST_F(LockRulesTest, TheCommitChecksForNewerVersionsAgain) {
  commit_new_version("side", /*keep_lock=*/true);
  EXPECT_EQ(commit("alice", edit("main", "pcb.brd", "v3")), Reason::kNewerOnOtherBranch);
  EXPECT_EQ(holder(), "alice");
}

TEST_F(LockRulesTest, AKeptLockFollowsARenameAndStillCoversTheOldName) {
  ASSERT_EQ(lock("alice", claim("side")), std::nullopt);
  api::Commit request = move_file("side", "pcb.brd", "board.brd");
  request.keep_locks = true;
  ASSERT_EQ(commit("alice", request), std::nullopt);

  EXPECT_EQ(holder("board.brd"), "alice");
  EXPECT_EQ(holder("pcb.brd"), "");
  EXPECT_EQ(lock("bob", claim("main", "pcb.brd")), Reason::kLockingLockedFile);
}

TEST_F(LockRulesTest, AnotherWorkingCopyMustTakeTheLockOver) {
  api::Lock request = claim("main");
  request.copy = "desk";
  ASSERT_EQ(lock("alice", request), std::nullopt);

  request.copy = "laptop";
  api::Commit from_laptop = edit("main", "pcb.brd", "v2");
  from_laptop.copy = "laptop";
  EXPECT_EQ(lock("alice", request), Reason::kLockInOtherCopy);
  EXPECT_EQ(commit("alice", from_laptop), Reason::kLockInOtherCopy);

  request.take = true;
  EXPECT_EQ(lock("alice", request), std::nullopt);
  EXPECT_EQ(commit("alice", from_laptop), std::nullopt);
}

TEST_F(LockRulesTest, OthersMayMergeTheHoldersChangeButNotLeaveItOut) {
  commit_new_version("side", /*keep_lock=*/true);
  EXPECT_EQ(commit("bob", {.branch = "main", .merged = head("side")}),
            Reason::kMergeDropsLockedChange);

  api::Commit merge = edit("main", "pcb.brd", "v2");
  merge.merged = head("side");
  EXPECT_EQ(commit("bob", merge), std::nullopt);
  EXPECT_EQ(holder(), "alice");
}

TEST_F(LockRulesTest, BreakingALockNeedsBothAnAdminAndForce) {
  ASSERT_EQ(lock("alice", claim("main")), std::nullopt);
  const api::Unlock plain{.paths = {"pcb.brd"}};
  const api::Unlock forced{.paths = {"pcb.brd"}, .force = true};
  EXPECT_EQ(unlock("bob", api::Role::kWrite, forced), Reason::kUnlockingOthersLock);
  EXPECT_EQ(unlock("bob", api::Role::kAdmin, plain), Reason::kUnlockingOthersLock);
  EXPECT_EQ(unlock("bob", api::Role::kAdmin, forced), std::nullopt);
  EXPECT_EQ(holder(), "");

  // Alice is told who broke it, until she locks the file again.
  const auto breaker = [](Store& store) { return store.locks.breaker("alice", "pcb.brd"); };
  EXPECT_EQ(collection.read(breaker), "bob");
  ASSERT_EQ(lock("alice", claim("main")), std::nullopt);
  EXPECT_EQ(collection.read(breaker), std::nullopt);
}

}  // namespace
}  // namespace flr::server
