// Everything in one data folder, opened. Only the holder of the folder's lock may make one.
#pragma once

#include "flr-server/accounts/accounts.h"
#include "flr-server/comments/comment_index.h"
#include "flr-server/data_folder.h"
#include "flr-server/events/notifier.h"
#include "flr-server/events/watchers.h"
#include "flr-server/maintenance/jobs.h"
#include "flr-server/store/collections.h"
#include "lib/base/bytes.h"
#include "lib/os/machine.h"

namespace flr::server {

struct Site {
  explicit Site(const DataFolder& folder, const LoginPolicy& login = {})
      : accounts(folder.accounts(), login),
        collections(folder.collections()),
        comments(collections, folder.indexes()) {}

  Accounts accounts;
  Collections collections;
  CommentIndexes comments;
  // Makes its bearer a site admin, for as long as this process runs.
  const std::string owner_token = random_token();

  // Tells this run of the server from every other.
  const std::string run_id = to_hex(random_bytes(8));
  Jobs jobs;
  Notifier new_events;
  Watchers watchers{*this};  // Last, so that its thread stops first.
};

}  // namespace flr::server
