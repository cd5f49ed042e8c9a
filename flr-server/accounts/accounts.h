// Everything about users and their rights, on one open accounts.db. Threads: any.
#pragma once

#include <filesystem>

#include "flr-server/accounts/audit_log.h"
#include "flr-server/accounts/catalog.h"
#include "flr-server/accounts/directory.h"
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
  Catalog catalog{file};
  LoginLimit login_limit;
  std::optional<Directory> directory;  // Set it before any call arrives.

  // Like Users::get(), but also finds someone in the directory who has never logged in.
  User user_to_be(const std::string& name) {
    const auto fetched = directory && !users.find(name) ? directory->fetch(name) : std::nullopt;
    return fetched ? *fetched : users.get(name);
  }
};

}  // namespace flr::server
