// Calls about who may do what in a collection, and the audit log of changes to that.
#pragma once

#include "lib/api/call.h"

namespace flr::api {

// In a rule for a folder, this user name stands for everyone who has a role in the collection.
inline constexpr std::string_view kEveryone = "*";

// Before a group's name, wherever a user's name may stand. A user of just that name comes first.
inline constexpr char kGroupMark = '@';

// What a change of rights does that its admin may not expect.
struct RightsChanged {
  std::vector<std::string> remarks;  // Sentences that are safe to print.
  FLR_FIELDS(remarks)
};

// Gives a user or a group a role in the collection. With `folder`, it is a rule for that folder or
// file: `read` and `write` decide who may change it, and `none` hides it. docs/access.md says how
// the rules combine.
struct Grant {
  static constexpr std::string_view kName = "flr.grant";
  static constexpr Need kNeed = Need::kAdmin;
  std::string user;
  Role role = Role::kNone;
  std::string folder;
  bool only = false;  // They see nothing but the folders that are granted in this way.
  FLR_FIELDS(user, role, folder, only)
  using Reply = RightsChanged;

  // Whether the rule is about what they see, and not only about where they write.
  [[nodiscard]] bool limits_sight() const { return only || role == Role::kNone; }
};

// Makes a grant from what a user typed. Throws kUsage unless that role can be granted there.
Grant typed_grant(std::string user, std::string_view role, std::string folder, bool only);

// Removes the rules of a user or a group for one folder. Without `folder`, removes their role and
// all their rules, except for those that hide a folder.
struct Revoke {
  static constexpr std::string_view kName = "flr.revoke";
  static constexpr Need kNeed = Need::kAdmin;
  std::string user;
  std::string folder;
  FLR_FIELDS(user, folder)
  using Reply = RightsChanged;
};

// Sets whether anyone may read the collection without logging in.
struct SetPublic {
  static constexpr std::string_view kName = "flr.setPublic";
  static constexpr Need kNeed = Need::kAdmin;
  bool is_public = false;
  FLR_FIELDS(is_public)
  using Reply = Done;
};

// Lists the collection's roles and folder rules. The role `none` without a folder marks a user
// whose last `only` rule was revoked.
struct ListAccess {
  static constexpr std::string_view kName = "flr.listAccess";
  static constexpr Need kNeed = Need::kAdmin;
  static constexpr bool kOnlyReads = true;
  FLR_FIELDS()
  struct Reply {
    bool is_public = false;
    std::vector<Grant> grants;
    FLR_FIELDS(is_public, grants)
  };
};

// What a user may do in a folder, and in all below it for which nothing else is said.
struct FolderAccess {
  std::string folder;  // Empty for the root.
  Role role = Role::kNone;
  FLR_FIELDS(folder, role)
};

// "sees nothing", "may read" or "may read and change".
std::string_view access_in_words(const FolderAccess& access);

// Tells what all the rules together allow one user.
struct ExplainAccess {
  static constexpr std::string_view kName = "flr.explainAccess";
  static constexpr Need kNeed = Need::kAdmin;
  static constexpr bool kOnlyReads = true;
  std::string user;
  FLR_FIELDS(user)
  struct Reply {
    std::string user;  // As their account spells it.
    Role role = Role::kNone;
    bool disabled = false;
    std::vector<std::string> groups;
    std::vector<FolderAccess> folders;  // In byte order, so the root comes first.
    FLR_FIELDS(user, role, disabled, groups, folders)
  };
};

// Returns those of the paths that the rules hide from the caller, whether or not they exist.
struct FindHidden {
  static constexpr std::string_view kName = "flr.findHidden";
  static constexpr Need kNeed = Need::kRead;
  std::vector<std::string> paths;
  FLR_FIELDS(paths)
  struct Reply {
    std::vector<std::string> paths;
    FLR_FIELDS(paths)
  };
};

// Tells whether the caller may change a file, or add one to a folder.
struct MayWrite {
  static constexpr std::string_view kName = "flr.mayWrite";
  static constexpr Need kNeed = Need::kRead;
  std::string path;
  FLR_FIELDS(path)
  struct Reply {
    bool allowed = false;
    FLR_FIELDS(allowed)
  };
};

struct AuditEntry {
  std::uint64_t number = 0;
  std::int64_t time = 0;
  std::string user;
  std::string address;  // The network address that the call came from.
  std::string event;
  std::string collection;
  std::string detail;
  FLR_FIELDS(number, time, user, address, event, collection, detail)
};

// Lists the collection's audit log, newest first.
struct Audit {
  static constexpr std::string_view kName = "flr.audit";
  static constexpr Need kNeed = Need::kAdmin;
  static constexpr bool kOnlyReads = true;
  std::uint64_t before = 0;  // For paging: only the entries with lower numbers.
  std::uint64_t limit = 0;
  FLR_FIELDS(before, limit)
  struct Reply {
    std::vector<AuditEntry> entries;
    FLR_FIELDS(entries)
  };
};

// Like Audit, but for the whole server.
struct SiteAudit : Audit {
  static constexpr std::string_view kName = "flr.siteAudit";
  static constexpr Need kNeed = Need::kSiteAdmin;
};

}  // namespace flr::api
