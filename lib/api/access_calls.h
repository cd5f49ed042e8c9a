// Calls about who may do what in a collection, and the audit log of changes to that.
#pragma once

#include "lib/api/call.h"

namespace flr::api {

// In a rule for a folder, this user name stands for everyone who has a role in the collection.
inline constexpr std::string_view kEveryone = "*";

// Gives a user a role in the collection. With `folder`, gives `read` or `write` on just that folder
// or file.
struct Grant {
  static constexpr std::string_view kName = "flr.grant";
  static constexpr Need kNeed = Need::kAdmin;
  std::string user;
  Role role = Role::kNone;
  std::string folder;
  FLR_FIELDS(user, role, folder)
  using Reply = Done;
};

// Parses the role that a user typed. Throws kUsage unless it can be granted on `folder`.
Role role_to_grant(std::string_view name, std::string_view folder);

// Removes a user's rule for one folder. Without `folder`, removes their role and all their rules.
struct Revoke {
  static constexpr std::string_view kName = "flr.revoke";
  static constexpr Need kNeed = Need::kAdmin;
  std::string user;
  std::string folder;
  FLR_FIELDS(user, folder)
  using Reply = Done;
};

// Sets whether anyone may read the collection without logging in.
struct SetPublic {
  static constexpr std::string_view kName = "flr.setPublic";
  static constexpr Need kNeed = Need::kAdmin;
  bool is_public = false;
  FLR_FIELDS(is_public)
  using Reply = Done;
};

// Lists the collection's roles and folder rules.
struct ListAccess {
  static constexpr std::string_view kName = "flr.listAccess";
  static constexpr Need kNeed = Need::kAdmin;
  FLR_FIELDS()
  struct Reply {
    bool is_public = false;
    std::vector<Grant> grants;
    FLR_FIELDS(is_public, grants)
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
