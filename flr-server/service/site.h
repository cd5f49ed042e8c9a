// Everything in one data folder, opened. Only the holder of the folder's lock may make one.
#pragma once

#include "flr-server/accounts/audit_log.h"
#include "flr-server/accounts/login_limit.h"
#include "flr-server/accounts/rights.h"
#include "flr-server/accounts/tokens.h"
#include "flr-server/care/jobs.h"
#include "flr-server/comments/comment_index.h"
#include "flr-server/data_folder.h"
#include "flr-server/events/notifier.h"
#include "flr-server/events/watchers.h"
#include "flr-server/store/collections.h"
#include "lib/base/bytes.h"
#include "lib/os/machine.h"

namespace flr::server {

struct Site {
  explicit Site(const DataFolder& folder, const LoginPolicy& login = {})
      : accounts(folder.accounts()),
        login_limit(login),
        collections(folder.collections()),
        comments(collections, folder.indexes()) {}

  AccountsFile accounts;
  Users users{accounts};
  Tokens tokens{accounts};
  Rights rights{accounts};
  AuditLog audit{accounts};
  LoginLimit login_limit;
  Collections collections;
  CommentIndexes comments;
  // Makes its bearer a site admin, for as long as this process runs.
  const std::string owner_token = random_token();

  // Tells this run of the server from every other.
  const std::string run = to_hex(random_bytes(8));
  Jobs jobs;
  Notifier bell;
  Watchers watchers{*this};  // Last, so that its thread stops first.
};

}  // namespace flr::server
