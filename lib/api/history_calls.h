// Calls that read and extend a collection's history. Revision 0 is the empty start of everything.
#pragma once

#include "lib/api/call.h"
#include "lib/api/lock_calls.h"

namespace flr::api {

struct Revision {
  std::uint64_t number = 0;
  Id id;
  std::vector<std::uint64_t> parents;
  Signature author;
  Signature committer;
  std::string message;
  std::string branch;  // The one that it was committed to.
  FLR_FIELDS(number, id, parents, author, committer, message, branch)

  [[nodiscard]] std::uint64_t first_parent() const { return parents.empty() ? 0 : parents[0]; }
};

// A restore can give a revision's number to another. Its id stays its own.
struct NumberedId {
  std::uint64_t number = 0;
  Id id;
  FLR_FIELDS(number, id)
  bool operator==(const NumberedId&) const = default;
};

struct FileVersion {
  std::string path;
  Entry entry;
  FLR_FIELDS(path, entry)
};

// What a client asks first.
struct Open {
  static constexpr std::string_view kName = "flr.open";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t known = 0;     // A revision that the client has seen.
  std::uint64_t told = 0;      // The last broken lock that the client has shown.
  std::int64_t told_time = 0;  // When that one was broken, since a restore reuses numbers.
  std::uint64_t merging = 0;   // Another revision that the client has seen.
  FLR_FIELDS(known, told, told_time, merging)
  struct Reply {
    std::string uuid;  // Tells this collection from any other of the same name.
    Id known_id;       // Absent if there is no such revision.
    std::string user;
    Role role = Role::kNone;
    std::vector<BrokenLock> broken;  // The caller's.
    bool may_write = false;          // In some folder at least.
    // Differs after any change to the collection or the accounts.
    std::string edition;
    Id merging_id;  // Like `known_id`.
    FLR_FIELDS(uuid, known_id, user, role, broken, may_write, edition, merging_id)
  };
};

// A revision, its first parent, that one's, and so on: a page of them, newest first.
struct Lineage {
  std::vector<NumberedId> revisions;
  // The next one, if the client has it and those before it already. Otherwise 0.
  std::uint64_t joins = 0;
  FLR_FIELDS(revisions, joins)
};

struct Resolve {
  static constexpr std::string_view kName = "flr.resolve";
  static constexpr Need kNeed = Need::kRead;
  // The first that fits: a number, a branch, a tag, a full name such as refs/tags/NAME, or the
  // start of an id. Empty for the default branch.
  std::string rev;
  bool only_branch = false;  // `rev` is exactly a branch's name, even if it looks like a number.
  // Asks for the lineage. The client has that of this revision, which may be 0.
  std::optional<std::uint64_t> lineage_known;
  FLR_FIELDS(rev, only_branch, lineage_known)
  static Resolve head_of(std::string branch) { return {std::move(branch), true}; }
  struct Reply {
    Revision revision;
    bool is_branch = false;
    // The branch that `rev` names; or else the revision's own, if it still exists; or else the
    // default.
    std::string branch;
    std::optional<Lineage> lineage;
    FLR_FIELDS(revision, is_branch, branch, lineage)
  };
};

// A revision and its ancestors, newest first.
struct Log {
  static constexpr std::string_view kName = "flr.log";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::string path;          // Only those that changed it, under this name or an earlier one.
  std::uint64_t before = 0;  // Only those with lower numbers.
  std::uint64_t limit = 0;
  bool all_branches = false;  // Also the ancestors of every branch.
  std::string author;         // These two are parts, in any letter case.
  std::string text;
  std::optional<std::int64_t> since;  // These two include their second.
  std::optional<std::int64_t> until;
  bool full_history = false;  // With `path`: also the changes that no merge kept.
  FLR_FIELDS(revision, path, before, limit, all_branches, author, text, since, until, full_history)
  struct Reply {
    std::vector<Revision> revisions;
    std::uint64_t next = 0;  // The `before` of the next page; 0 at the end. A page may be empty.
    FLR_FIELDS(revisions, next)
  };
};

struct Item {
  std::string name;
  Entry entry;
  std::optional<Revision> changed;  // The last to change it, with the first line of its message.
  FLR_FIELDS(name, entry, changed)
};

// What a path holds, and for a folder a page of its items.
struct Browse {
  static constexpr std::string_view kName = "flr.browse";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::string path;
  std::uint64_t offset = 0;
  std::uint64_t limit = 0;
  bool with_changes = false;  // Fills in `changed`.
  FLR_FIELDS(revision, path, offset, limit, with_changes)
  struct Reply {
    std::optional<Entry> file;  // Absent for a folder.
    std::vector<Item> items;    // Folders first.
    std::uint64_t total = 0;
    std::optional<Revision> changed;  // Of a file.
    FLR_FIELDS(file, items, total, changed)
  };
};

// The files that differ between two revisions, in byte order of their paths.
struct Compare {
  static constexpr std::string_view kName = "flr.compare";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t from = 0;
  std::uint64_t to = 0;
  std::vector<std::string> paths;  // Only in or below these, if there are any.
  std::string after;               // The last path of the previous page.
  std::uint64_t limit = 0;
  bool for_merge = false;  // Also tells of renames whose old or new name another file has used.
  FLR_FIELDS(from, to, paths, after, limit, for_merge)
  struct Reply {
    std::vector<Change> changes;
    bool more = false;
    FLR_FIELDS(changes, more)
  };
};

// Sends ahead a page of a commit's changes, when they don't fit one call. They wait on this
// connection for the Commit with the same key.
struct StageChanges {
  static constexpr std::string_view kName = "flr.stageChanges";
  static constexpr Need kNeed = Need::kWrite;
  std::string key;
  std::vector<Change> changes;
  FLR_FIELDS(key, changes)
  using Reply = Done;
};

struct Committed {
  std::uint64_t revision = 0;
  Id id;
  std::uint64_t parent = 0;
  std::uint64_t released = 0;  // Locks.
  FLR_FIELDS(revision, id, parent, released)
};

// Applies changes to the head of a branch, if each path still holds its `before`.
struct Commit {
  static constexpr std::string_view kName = "flr.commit";
  static constexpr Need kNeed = Need::kWrite;
  std::string key;  // Random. A repeat of it gets the first answer again.
  std::string branch;
  std::string message;
  std::string zone;
  std::vector<Change> changes;
  std::uint64_t staged = 0;  // How many more were sent ahead.
  std::uint64_t merged = 0;  // A second parent. A merge may have no changes.
  bool keep_locks = false;
  bool only_check =
      false;               // Rights, locks and `before`, so that a long upload is not made in vain.
  std::string copy;        // The working copy, whose locks alone count as the caller's.
  std::uint64_t base = 0;  // The revision that it is on, which the branch must have.
  std::vector<Id> backs_out;       // The revisions that this takes back.
  std::vector<FileVersion> picks;  // Versions from other branches that its files were made from.
  FLR_FIELDS(key, branch, message, zone, changes, staged, merged, keep_locks, only_check, copy,
             base, backs_out, picks)
  using Reply = Committed;
};

// For a client that lost a Commit's answer. Revision 0 means that it did not land, and never will.
struct SettleCommit {
  static constexpr std::string_view kName = "flr.settleCommit";
  static constexpr Need kNeed = Need::kWrite;
  std::string key;
  FLR_FIELDS(key)
  using Reply = Committed;
};

}  // namespace flr::api
