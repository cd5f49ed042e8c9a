// Calls about branches and tags, and about how revisions are related.
#pragma once

#include "lib/api/history_calls.h"

namespace flr::api {

// A branch or a tag.
struct RefInfo {
  std::string name;
  bool is_tag = false;
  // Changes on an exempt branch never stop a file from being locked on other branches, and changes
  // on other branches never stop a lock on it.
  bool exempt = false;
  Revision revision;  // Its message is cut to the first line.
  bool is_default = false;
  // The text to pass to Resolve for this ref. That is its name, unless the name would resolve to
  // something else.
  std::string rev;
  FLR_FIELDS(name, is_tag, exempt, revision, is_default, rev)
};

// Lists branches and tags, in byte order of their names. A branch and a tag of the same name are
// always on the same page, even if the page then has one item more than `limit`.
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

// Lists the few branches and tags that a page has room for, however many there are: the default
// branch, then other branches, then tags. Each kind starts with the newest.
struct ChooseRefs {
  static constexpr std::string_view kName = "flr.chooseRefs";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t limit = 0;  // The most branches, and the most tags.
  // If not empty, only the refs that point at one of these revisions.
  std::vector<std::uint64_t> revisions;
  FLR_FIELDS(limit, revisions)
  using Reply = ListRefs::Reply;
};

// Creates a branch or a tag at a revision.
struct CreateRef {
  static constexpr std::string_view kName = "flr.createRef";
  static constexpr Need kNeed = Need::kWrite;
  std::string name;
  bool is_tag = false;
  std::uint64_t revision = 0;
  FLR_FIELDS(name, is_tag, revision)
  using Reply = Done;
};

// Deletes a branch or a tag, but none of its revisions. Only an admin may delete a tag.
struct DeleteRef {
  static constexpr std::string_view kName = "flr.deleteRef";
  static constexpr Need kNeed = Need::kWrite;
  std::string name;
  bool is_tag = false;
  bool force = false;  // Deletes a branch even if no other branch has all of its revisions.
  FLR_FIELDS(name, is_tag, force)
  struct Reply {
    std::uint64_t revision = 0;  // The revision that it pointed to.
    FLR_FIELDS(revision)
  };
};

// Sets RefInfo::exempt for a branch.
struct ExemptBranch {
  static constexpr std::string_view kName = "flr.exemptBranch";
  static constexpr Need kNeed = Need::kAdmin;
  std::string name;
  bool exempt = false;
  FLR_FIELDS(name, exempt)
  using Reply = Done;
};

// Finds the merge bases of two sets of revisions, newest first. A merge base is a common ancestor
// that is not an ancestor of another common ancestor.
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

// One version of a file, with the revision that made it.
struct Version {
  std::uint64_t revision = 0;
  std::string path;
  Entry entry;
  FLR_FIELDS(revision, path, entry)
};

struct VersionInfo {
  Version version;
  Revision revision;  // Its message is cut to the first line.
  // The versions that it was made from: one for each parent that had the file.
  std::vector<Version> previous;
  FLR_FIELDS(version, revision, previous)
};

// Lists the version of a file that `revision` has, and then a page of earlier ones, newest first.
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
