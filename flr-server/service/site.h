// One data folder, opened: everything that the server's calls and threads share. Only the holder of
// the folder's lock may make one. Handlers reach it only through their Caller. Threads: any.
#pragma once

#include <string>

#include "flr-server/accounts/accounts.h"
#include "flr-server/comments/comment_index.h"
#include "flr-server/config.h"
#include "flr-server/data_folder.h"
#include "flr-server/events/allowed_hosts.h"
#include "flr-server/events/notifier.h"
#include "flr-server/events/watchers.h"
#include "flr-server/maintenance/jobs.h"
#include "flr-server/previews/previews.h"
#include "flr-server/service/metrics.h"
#include "flr-server/store/collections.h"
#include "lib/base/bytes.h"
#include "lib/os/machine.h"

namespace flr::server {

// What handlers need to know of config.ini and the command line.
struct SiteSettings {
  AllowedHosts webhook_hosts;
  std::string dashboard_url;  // Without a slash at its end. Empty if none is known.
  std::chrono::seconds keep_deleted{0};
  bool is_read_only = false;
  std::vector<std::string> caches;  // Their addresses.
  std::string client_url;           // As users reach the server. Empty unless it is serving.
};

struct Site {
  explicit Site(const DataFolder& folder)
      : Site(folder, {}, Config::read_storage(folder.config())) {}
  Site(const DataFolder& folder, const LoginPolicy& login, StorageSettings storage_settings)
      : paths(folder.root()),
        accounts(folder.accounts(), login),
        storage(folder, std::move(storage_settings)),
        collections(folder.collections(), accounts.catalog.entries(), storage),
        comments(collections, folder.indexes()) {}

  // Removes a deleted collection for good. Throws as Collections::erase() does.
  void erase_collection(const std::string& name);
  // The same for each whose time has run out.
  void erase_expired_collections();

  const DataPaths paths;
  SiteSettings settings;  // Set them before any call arrives.
  Accounts accounts;
  Storage storage;
  Collections collections;
  CommentIndexes comments;
  // Whoever presents this token is a site admin, until this process ends. Admin commands use it.
  const std::string owner_token = random_token();
  // Tells this run of the server from every other.
  const std::string run_id = to_hex(random_bytes(8));
  Metrics metrics;
  Previews previews{paths};
  Jobs jobs;
  Notifier new_events;       // Notified when any collection may have new events.
  Watchers watchers{*this};  // Last, so that its thread stops first.
};

}  // namespace flr::server
