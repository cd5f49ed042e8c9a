// Calls that move whole histories in and out, with all that git's ids depend on.
#pragma once

#include <string>
#include <vector>

#include "lib/api/call.h"

namespace flr::api {

// A revision as it is stored. Its changes are against the first parent, and include submodules.
struct WholeRevision {
  Id id;
  std::vector<Id> parents;
  Signature author;
  Signature committer;
  std::string encoding;  // Of the message; empty for UTF-8.
  std::string message;
  std::string branch;
  std::vector<Change> changes;
  FLR_FIELDS(id, parents, author, committer, encoding, message, branch, changes)
};

// What an annotated git tag has beyond a name for a revision.
struct Annotation {
  std::string name;
  std::string tagger;  // As git writes it. Old tags have none.
  std::string message;
  FLR_FIELDS(name, tagger, message)
  bool operator==(const Annotation&) const = default;
};

struct WholeRef {
  std::string name;  // As git has it: refs/heads/NAME, refs/tags/NAME, or any other.
  Id revision;
  std::vector<Annotation> annotations;  // Several for a tag of a tag, innermost first.
  FLR_FIELDS(name, revision, annotations)
};

inline constexpr std::string_view kBranchPrefix = "refs/heads/";
inline constexpr std::string_view kTagPrefix = "refs/tags/";

// Stores revisions, each after its parents and its content. No branch moves.
struct ImportRevisions {
  static constexpr std::string_view kName = "flr.importRevisions";
  static constexpr Need kNeed = Need::kAdmin;
  std::vector<WholeRevision> revisions;
  std::string key;  // With `staged`: more changes of the first, sent ahead as for a commit.
  std::uint64_t staged = 0;
  FLR_FIELDS(revisions, key, staged)
  struct Reply {
    std::uint64_t done = 0;  // At least one. The rest must be sent again.
    FLR_FIELDS(done)
  };
};

struct RefusedRef {
  std::string name;
  std::string cause;
  FLR_FIELDS(name, cause)
};

// Creates refs, and moves branches forward. One that would lose revisions or change a locked file
// stays, unless `force`; so does a tag.
struct ImportRefs {
  static constexpr std::string_view kName = "flr.importRefs";
  static constexpr Need kNeed = Need::kAdmin;
  std::vector<WholeRef> refs;
  bool force = false;
  std::string default_branch;  // Becomes the default, if the present one has no revisions.
  FLR_FIELDS(refs, force, default_branch)
  struct Reply {
    std::uint64_t moved = 0;
    std::vector<RefusedRef> refused;
    FLR_FIELDS(moved, refused)
  };
};

struct ExportRefs {
  static constexpr std::string_view kName = "flr.exportRefs";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t offset = 0;
  FLR_FIELDS(offset)
  struct Reply {
    std::vector<WholeRef> refs;  // Empty past the last.
    FLR_FIELDS(refs)
  };
};

// The revisions that any ref leads to, oldest first.
struct ExportRevisions {
  static constexpr std::string_view kName = "flr.exportRevisions";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t from = 0;  // A revision's number.
  std::string after;       // Of that revision's changes, only those whose paths sort after this.
  FLR_FIELDS(from, after)
  struct Reply {
    std::vector<WholeRevision> revisions;
    std::uint64_t from = 0;  // These two ask for the next page; 0 at the end.
    std::string after;       // If it is set, the last revision goes on there.
    std::uint64_t total = 0;
    std::vector<Id> purged;  // Of the files that these changes bring.
    FLR_FIELDS(revisions, from, after, total, purged)
  };
};

}  // namespace flr::api
