// The permanent record of logins, changes of rights, and actions that override a rule or destroy
// something. Owns the table `audit`. Threads: any.
#pragma once

#include "flr-server/accounts/accounts_file.h"
#include "lib/api/access_calls.h"
#include "lib/base/named_enum.h"

namespace flr::server {

// The names of these values are stored in the log, and shown to admins.
// clang-format off
FLR_NAMED_ENUM(AuditEvent,
  kLogin, kLoginFailed, kLogout,
  kUserAdded, kAdminAdded, kUserDisabled, kUserEnabled, kPasswordChanged,
  kProfileChanged,
  kUserInvited, kInvitationAccepted, kLoginSourceChanged, kDirectoryUserRemoved,
  kGroupCreated, kGroupChanged, kGroupDeleted,
  kTokenCreated, kTokenRevoked,
  kCollectionCreated, kCollectionRenamed, kCollectionArchived, kCollectionUnarchived, kQuotaSet,
  kCollectionDeleted, kCollectionRestored, kCollectionErased,
  kMadePublic, kMadePrivate, kGranted, kRevoked,
  kBranchDeleted, kBranchExempted, kBranchUnexempted, kTagDeleted,
  kBranchProtected, kBranchUnprotected, kReviewOverridden, kWebhookAdded, kWebhookRemoved,
  kLockForced, kLockBroken, kShelfDeleted,
  kImport, kImportForced, kPurge, kReindexed, kRetentionChanged, kContentMoved
)
// clang-format on

class AuditLog {
 public:
  explicit AuditLog(AccountsFile& file) : file_(file) {}

  struct Fields {
    std::string_view user;        // Who did it. Empty if they were not logged in.
    std::string_view address;     // Where their call came from.
    std::string_view collection;  // Empty for an event of the whole server.
    std::string_view detail;      // Free text. Never a secret.
  };
  // Appends an entry with the current time.
  void add(AuditEvent event, const Fields& fields);
  // The same for what the server does without being called. It goes into the server's log too.
  void add_own(AuditEvent event, std::string_view detail, std::string_view collection = {});

  // Returns one page of entries, newest first. An empty `collection` means the whole server.
  std::vector<api::AuditEntry> read(const std::string& collection, const api::Audit& page);

  // From any connection.
  static bool has_event(sqlite::Database& database, AuditEvent event) {
    return database.exists("SELECT 1 FROM audit WHERE event = ?", name_of(event));
  }

  // For the catalog's transaction: the entries of a collection follow it to its new name.
  static void rename_collection(sqlite::Database& database, const std::string& from,
                                const std::string& to) {
    database.run("UPDATE audit SET collection = ? WHERE collection = ?", to, from);
  }

 private:
  AccountsFile& file_;
};

}  // namespace flr::server
