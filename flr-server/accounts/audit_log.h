// The lasting record of logins, and of whatever changed or overrode who may do what. Threads: any.
#pragma once

#include "flr-server/accounts/accounts_file.h"
#include "lib/api/access_calls.h"

namespace flr::server {

class AuditLog {
 public:
  explicit AuditLog(AccountsFile& file) : file_(file) {}

  // Fills in the number and the time. Never pass it a secret.
  void add(const api::AuditEntry& entry);

  // Newest first. An empty `collection` means the whole server.
  std::vector<api::AuditEntry> read(const std::string& collection, const api::Audit& page);

 private:
  AccountsFile& file_;
};

}  // namespace flr::server
