// A collection's tables, as one database connection sees them. Collection::read() and
// Collection::write() lend one out, inside a transaction.
//
// Each group of tables has one class in tables/, and only that class has SQL for it. A query that
// joins two groups belongs to the group whose rows it lists.
// Threads: one at a time.
#pragma once

#include <memory>

#include "flr-server/store/lens.h"
#include "flr-server/store/tables/activity.h"
#include "flr-server/store/tables/backouts.h"
#include "flr-server/store/tables/checks.h"
#include "flr-server/store/tables/collection_settings.h"
#include "flr-server/store/tables/commit_keys.h"
#include "flr-server/store/tables/discussions.h"
#include "flr-server/store/tables/dismissals.h"
#include "flr-server/store/tables/event_log.h"
#include "flr-server/store/tables/fetches.h"
#include "flr-server/store/tables/history.h"
#include "flr-server/store/tables/inbox.h"
#include "flr-server/store/tables/locks.h"
#include "flr-server/store/tables/object_store.h"
#include "flr-server/store/tables/picks.h"
#include "flr-server/store/tables/protections.h"
#include "flr-server/store/tables/refs.h"
#include "flr-server/store/tables/rename_log.h"
#include "flr-server/store/tables/retention_rules.h"
#include "flr-server/store/tables/reviews.h"
#include "flr-server/store/tables/shelves.h"
#include "flr-server/store/tables/touched_paths.h"
#include "flr-server/store/tables/webhooks.h"

namespace flr::server {

struct Store {
  // `graph` and `storage` must outlive the store.
  Store(std::unique_ptr<sqlite::Database> opened, Graph& graph, Storage& storage)
      : connection(std::move(opened)),
        blobs(database, packs, storage),
        history(database, graph, objects, lens) {
    database.define_test("sees", [this](std::string_view path) {
      return lens == nullptr || lens->sight().sees(path);
    });
    database.define_test("sees_into", [this](std::string_view path) {
      return lens == nullptr || lens->sight().sees_into(path);
    });
  }
  Store(const Store&) = delete;

  Lens* lens = nullptr;  // Null if nothing is hidden. Only a LensScope sets it.

  const std::unique_ptr<sqlite::Database> connection;
  sqlite::Database& database = *connection;  // For transactions and the file's size, not for SQL.

  // Content.
  Packs packs{database};
  BlobStore blobs;
  ObjectStore objects{database, blobs, lens};

  // Revisions, and what is recorded with each.
  History history;
  TouchedPaths touched{database};
  RenameLog renames{database};
  Picks picks{database};
  Backouts backouts{database};
  CommitKeys commit_keys{database};
  Activity activity{database};

  // What changes without a new revision.
  CollectionSettings settings{database};
  RetentionRules retention{database};
  Protections protections{database};
  Reviews reviews{database};
  Refs refs{database, settings, protections, reviews};
  Locks locks{database};
  Fetches fetches{database};
  Shelves shelves{database};
  Discussions discussions{database};
  Dismissals dismissals{database};
  Checks checks{database};
  Inbox inbox{database};
  EventLog events{database};
  Webhooks webhooks{database};
};

// Gives a store another lens, or none, until this is destroyed.
class LensScope {
 public:
  LensScope(Store& store, Lens* lens) : store_(store), before_(std::exchange(store.lens, lens)) {}
  LensScope(const LensScope&) = delete;
  ~LensScope() { store_.lens = before_; }

 private:
  Store& store_;
  Lens* const before_;
};

}  // namespace flr::server
