// Calls that read and extend a collection's history. Revision 0 stands for the empty collection,
// before any commit.
#pragma once

#include "lib/api/call.h"
#include "lib/api/check_calls.h"
#include "lib/api/lock_calls.h"

namespace flr::api {

struct Revision {
  std::uint64_t number = 0;
  Id id;
  std::vector<std::uint64_t> parents;
  Signature author;
  Signature committer;
  std::string message;
  std::string branch;  // The branch that it was committed to.
  // Only Log and Resolve fill in these two.
  std::uint64_t review = 0;  // The review that it merged, if any.
  std::vector<Check> checks;
  // Set if it changes nothing that the caller sees. All but `number` and `id` then describe this
  // revision, the last one before it that does.
  std::optional<std::uint64_t> last_visible;
  FLR_FIELDS(number, id, parents, author, committer, message, branch, review, checks, last_visible)

  [[nodiscard]] std::uint64_t first_parent() const { return parents.empty() ? 0 : parents[0]; }
};

// A revision's number and id. After the server is restored from a backup, the same number may be
// given to another revision, but an id never is.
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

// Why a collection takes no changes.
FLR_NAMED_ENUM(Frozen, kUnknown, kNo, kArchived, kMaintenance)

// The first call that a client makes. It checks that the collection still has the history that the
// client knows, and tells the client its rights.
struct Open {
  static constexpr std::string_view kName = "flr.open";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t known = 0;     // The number of a revision that the client has seen.
  std::uint64_t told = 0;      // The number of the last broken lock that the client has reported.
  std::int64_t told_time = 0;  // When that lock was broken. A restore from backup reuses numbers.
  std::uint64_t merging = 0;   // Like `known`, for the revision that the client is merging.
  FLR_FIELDS(known, told, told_time, merging)
  struct Reply {
    std::string uuid;  // Tells this collection apart from any other of the same name.
    Id known_id;       // The id of revision `known`. Empty if there is no such revision.
    std::string user;
    Role role = Role::kNone;
    std::vector<BrokenLock> broken;  // The caller's locks that someone has broken.
    bool may_write = false;          // Whether the caller may write in at least one folder.
    // An opaque value that changes whenever the collection or the accounts do. Caches use it.
    std::string edition;
    Id merging_id;  // The id of revision `merging`, like `known_id`.
    // An opaque value that changes with what the caller sees. Empty if nothing is hidden from them.
    std::string sight;
    std::string name;  // The collection's present name. A call may name it by a former one.
    Frozen frozen = Frozen::kNo;
    bool hides_folders = false;  // From anyone.
    FLR_FIELDS(uuid, known_id, user, role, broken, may_write, edition, merging_id, sight, name,
               frozen, hides_folders)
  };
};

// One page of a first-parent history: a revision, its first parent, and so on, newest first.
struct Lineage {
  std::vector<NumberedId> revisions;
  // The revision at which this history joins the one that the client already has, or else 0.
  std::uint64_t joins = 0;
  FLR_FIELDS(revisions, joins)
};

// Finds the revision that a user's text names.
struct Resolve {
  static constexpr std::string_view kName = "flr.resolve";
  static constexpr Need kNeed = Need::kRead;
  // The text is tried in this order: as a number, a branch, a tag, a full name such as
  // refs/tags/NAME, the start of an id, and a number after '#'. An empty text means the default
  // branch. After those come HEAD, a time, and any of these with steps back; see revision_text.h.
  std::string rev;
  bool only_branch = false;  // `rev` is exactly a branch's name, even if it looks like a number.
  // Set this to ask for the revision's lineage. The value is a revision whose lineage the client
  // already has, or 0.
  std::optional<std::uint64_t> lineage_known;
  std::string own_branch;  // The branch in which a time is looked up, if `rev` names none.
  std::optional<std::uint64_t> own;  // What HEAD means. Without it, the head of `own_branch`.
  // The time that `rev` names, in the caller's zone. Without it, the server reads it in its own.
  std::optional<std::int64_t> time;
  FLR_FIELDS(rev, only_branch, lineage_known, own_branch, own, time)
  static Resolve head_of(std::string branch) { return {std::move(branch), true}; }
  struct Reply {
    Revision revision;
    bool is_branch = false;
    // The branch that `rev` names. If it names none, this is the branch that the revision was
    // committed to or, if that has been deleted, the default branch.
    std::string branch;
    std::optional<Lineage> lineage;
    FLR_FIELDS(revision, is_branch, branch, lineage)
  };
};

// Lists a revision and its ancestors, newest first.
struct Log {
  static constexpr std::string_view kName = "flr.log";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::string path;          // Only revisions that changed this path, following renames.
  std::uint64_t before = 0;  // For paging: only revisions with lower numbers.
  std::uint64_t limit = 0;
  bool all_branches = false;  // Also lists the ancestors of every branch.
  // Only revisions whose author, and whose message, contain these texts. Letter case is ignored.
  std::string author;
  std::string text;
  // Only revisions in this range of time. Both ends are included.
  std::optional<std::int64_t> since;
  std::optional<std::int64_t> until;
  bool full_history = false;       // With `path`: also lists the changes that a merge discarded.
  std::vector<std::string> words;  // Like `text`: the message must contain each, in any order.
  std::uint64_t without = 0;       // Leaves out this revision and its ancestors.
  std::vector<std::uint64_t> also_without;  // The same for several more.
  // Lists this revision's ancestors too, and leaves out those that it shares with `revision`.
  std::uint64_t either = 0;
  FLR_FIELDS(revision, path, before, limit, all_branches, author, text, since, until, full_history,
             words, without, also_without, either)
  struct Reply {
    std::vector<Revision> revisions;
    // Pass this as `before` to get the next page. It is 0 on the last page. Any page may be empty.
    std::uint64_t next = 0;
    FLR_FIELDS(revisions, next)
  };
};

// One file or folder in a folder's listing.
struct Item {
  std::string name;
  Entry entry;
  // The last revision that changed it. Its message is cut to the first line.
  std::optional<Revision> changed;
  FLR_FIELDS(name, entry, changed)
};

// Tells what a path holds in a revision. For a folder, also lists one page of its items.
struct Browse {
  static constexpr std::string_view kName = "flr.browse";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::string path;
  std::uint64_t offset = 0;
  std::uint64_t limit = 0;
  bool with_changes = false;  // Asks for the `changed` fields to be filled in.
  FLR_FIELDS(revision, path, offset, limit, with_changes)
  struct Reply {
    std::optional<Entry> file;  // Absent for a folder.
    std::vector<Item> items;    // Folders come first.
    std::uint64_t total = 0;
    std::optional<Revision> changed;  // For a file, the last revision that changed it.
    FLR_FIELDS(file, items, total, changed)
  };
};

// Lists the files that differ between two revisions, in byte order of their paths.
struct Compare {
  static constexpr std::string_view kName = "flr.compare";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t from = 0;
  std::uint64_t to = 0;
  std::vector<std::string> paths;  // If not empty, only the files in or below these paths.
  std::string after;               // The last path of the previous page.
  std::uint64_t limit = 0;
  // Also reports renames whose old or new name has been used by another file.
  bool for_merge = false;
  FLR_FIELDS(from, to, paths, after, limit, for_merge)
  struct Reply {
    std::vector<Change> changes;
    bool more = false;
    FLR_FIELDS(changes, more)
  };
};

// A folder that becomes an empty one, or ceases to be one.
struct FolderChange {
  std::string path;
  bool is_added = false;
  FLR_FIELDS(path, is_added)
};

// Lists the folders that are empty in only one of two revisions, in byte order of their paths.
// Compare leaves those out, since release 0.1.0 expects only files from it.
struct CompareFolders {
  static constexpr std::string_view kName = "flr.compareFolders";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t from = 0;
  std::uint64_t to = 0;
  std::vector<std::string> paths;  // If not empty, only the folders in or below these paths.
  std::uint64_t offset = 0;
  FLR_FIELDS(from, to, paths, offset)

  struct Reply {
    std::vector<FolderChange> items;
    std::uint64_t total = 0;
    FLR_FIELDS(items, total)
  };
};

// Sends one page of a commit's changes in advance, when they do not all fit in one call. The server
// keeps them with this connection until the Commit with the same key arrives.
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
  std::uint64_t released = 0;  // How many locks the commit released.
  // Sentences that are safe to print, such as about new names that some systems cannot hold.
  std::vector<std::string> warnings;
  FLR_FIELDS(revision, id, parent, released, warnings)
};

// Applies changes to the head of a branch, provided that each path still holds its `before`.
struct Commit {
  static constexpr std::string_view kName = "flr.commit";
  static constexpr Need kNeed = Need::kWrite;
  std::string key;  // From new_key(). Repeating a key returns the first answer again.
  std::string branch;
  std::string message;
  std::string zone;  // The committer's offset from UTC, such as "+0100".
  std::vector<Change> changes;
  std::uint64_t staged = 0;  // How many more changes were sent with StageChanges.
  std::uint64_t merged = 0;  // For a merge, the second parent. A merge may have no changes.
  bool keep_locks = false;
  // Commits nothing, but checks the rights, the locks and each `before`. A client asks this first,
  // so that it does not make a long upload in vain.
  bool only_check = false;
  std::string copy;        // The working copy's id. Only its locks count as the caller's.
  std::uint64_t base = 0;  // The revision that the working copy is on. The branch must contain it.
  std::vector<Id> backs_out;       // The revisions that this commit backs out.
  std::vector<FileVersion> picks;  // The versions that were cherry-picked from other branches.
  // Empty folders to add or remove. A merge also takes those of `merged` that are not named here.
  std::vector<FolderChange> folders;
  // For a merge: the `sight` from Open under which it was made. It is refused under another.
  std::optional<std::string> sight;
  FLR_FIELDS(key, branch, message, zone, changes, staged, merged, keep_locks, only_check, copy,
             base, backs_out, picks, folders, sight)
  using Reply = Committed;
};

// Tells a client that lost the answer to a Commit what happened. Revision 0 in the reply means that
// the commit was not made, and never will be.
struct SettleCommit {
  static constexpr std::string_view kName = "flr.settleCommit";
  static constexpr Need kNeed = Need::kWrite;
  std::string key;
  FLR_FIELDS(key)
  using Reply = Committed;
};

}  // namespace flr::api
