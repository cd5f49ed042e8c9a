// Everything about users and their rights, on one open accounts.db. Threads: any.
#pragma once

#include <filesystem>

#include "flr-server/accounts/audit_log.h"
#include "flr-server/accounts/groups.h"
#include "flr-server/accounts/login_limit.h"
#include "flr-server/accounts/rights.h"
#include "flr-server/accounts/tokens.h"
#include "flr-server/accounts/users.h"

namespace flr::server {

struct Accounts {
  Accounts(const std::filesystem::path& path, const LoginPolicy& login)
      : file(path), login_limit(login) {}

  AccountsFile file;
  Users users{file};
  Groups groups{file};
  Tokens tokens{file};
  Rights rights{file};
  AuditLog audit{file};
  LoginLimit login_limit;
};

}  // namespace flr::server
