// Calls about branches and tags, and about how revisions are related.
#pragma once

#include "lib/api/history_calls.h"

namespace flr::api {

struct RefInfo {
  std::string name;
  bool is_tag = false;
  bool exempt = false;  // Its changes and those of other branches never hold up each other's locks.
  Revision revision;    // With only the first line of its message.
  bool is_default = false;
  std::string rev;  // What Resolve takes for it: the name, unless that means something else.
  FLR_FIELDS(name, is_tag, exempt, revision, is_default, rev)
};

// Branches and tags, in byte order of their names. A branch and a tag of one name share a page,
// even if that makes it one longer than `limit`.
struct ListRefs {
  static constexpr std::string_view kName = "flr.listRefs";
  static constexpr Need kNeed = Need::kRead;
  std::string after;  // The last name of the previous page.
  std::uint64_t limit = 0;
  FLR_FIELDS(after, limit)
  struct Reply {
    std::vector<RefInfo> refs;
    bool more = false;
    FLR_FIELDS(refs, more)
  };
};

struct CreateRef {
  static constexpr std::string_view kName = "flr.createRef";
  static constexpr Need kNeed = Need::kWrite;
  std::string name;
  bool is_tag = false;
  std::uint64_t revision = 0;
  FLR_FIELDS(name, is_tag, revision)
  using Reply = Done;
};

// The revisions stay. Only an admin may delete a tag.
struct DeleteRef {
  static constexpr std::string_view kName = "flr.deleteRef";
  static constexpr Need kNeed = Need::kWrite;
  std::string name;
  bool is_tag = false;
  bool force = false;  // Even if no other branch has all of its revisions.
  FLR_FIELDS(name, is_tag, force)
  struct Reply {
    std::uint64_t revision = 0;
    FLR_FIELDS(revision)
  };
};

struct ExemptBranch {
  static constexpr std::string_view kName = "flr.exemptBranch";
  static constexpr Need kNeed = Need::kAdmin;
  std::string name;
  bool exempt = false;
  FLR_FIELDS(name, exempt)
  using Reply = Done;
};

// The common ancestors of two sets of revisions that are no ancestors of another such, newest
// first.
struct MergeBases {
  static constexpr std::string_view kName = "flr.mergeBases";
  static constexpr Need kNeed = Need::kRead;
  std::vector<std::uint64_t> mine;
  std::vector<std::uint64_t> theirs;
  FLR_FIELDS(mine, theirs)
  struct Reply {
    std::vector<std::uint64_t> bases;
    FLR_FIELDS(bases)
  };
};

// A file as the revision that last changed it left it.
struct Version {
  std::uint64_t revision = 0;
  std::string path;
  Entry entry;
  FLR_FIELDS(revision, path, entry)
};

struct VersionInfo {
  Version version;
  Revision revision;              // With only the first line of its message.
  std::vector<Version> previous;  // What it was made from: one for each parent that had the file.
  FLR_FIELDS(version, revision, previous)
};

// The version of a file that a revision has, and then a page of those before it, newest first.
struct FileVersions {
  static constexpr std::string_view kName = "flr.fileVersions";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::string path;
  std::uint64_t limit = 0;
  FLR_FIELDS(revision, path, limit)
  struct Reply {
    std::vector<VersionInfo> versions;
    FLR_FIELDS(versions)
  };
};

}  // namespace flr::api
