// One collection's file: a single writer, and readers that never wait for it. Threads: any.
#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>

#include "flr-server/store/event_log.h"
#include "flr-server/store/history.h"
#include "flr-server/store/locks.h"
#include "flr-server/store/object_store.h"
#include "lib/base/lender.h"

namespace flr::server {

// The collection as one connection sees it.
struct Store {
  Store(std::unique_ptr<sqlite::Database> opened, Graph& graph);

  const std::unique_ptr<sqlite::Database> connection;
  sqlite::Database& database = *connection;
  SqliteBlobStore blobs{database};
  ObjectStore objects{database, blobs};
  History history;
  Locks locks{database};
  EventLog events{database};

  // Tells this collection from any other of the same name.
  std::string uuid();
};

class Collection {
 public:
  // Makes the file of an empty collection, whole or not at all.
  static void create(const std::filesystem::path& path);
  explicit Collection(const std::filesystem::path& path);

  // Runs `work` on one snapshot. It must not wait for the network: the log cannot be reset while
  // a snapshot is open.
  template <typename Work>
  auto read(Work work) {
    const auto store = readers_.borrow();
    const sqlite::Transaction snapshot(store->database, sqlite::Transaction::Kind::kRead);
    const ObjectStore::Job job(store->objects);
    return work(*store);
  }

  // Runs `work` in a transaction, which is on the disk when this returns, or undone if it throws.
  template <typename Work>
  auto write(Work work) {
    const std::lock_guard lock(writer_mutex_);
    return transact(work);
  }
  // Like write(), but always undone.
  void try_out(const std::function<void(Store&)>& work);

  // Inserts them all or none, as write() would. Calls that wait together share one sync.
  void insert(const std::vector<PreparedObject>& objects);
  // Folds the log into the file, and cuts it to nothing. False if a snapshot stayed open too long.
  bool empty_log();

  // Since the file was opened. A write is counted once readers can see it.
  [[nodiscard]] std::uint64_t writes() const { return writes_; }

 private:
  struct Batch {
    const std::vector<PreparedObject>& objects;
    bool is_stored = false;  // Needs the writer's mutex.
  };
  // These two need the writer's mutex.
  template <typename Work>
  auto transact(Work work) {
    sqlite::Transaction transaction(writer_.database);
    const ObjectStore::Job job(writer_.objects);
    if constexpr (std::is_void_v<decltype(work(writer_))>) {
      work(writer_);
      transaction.commit();
      ++writes_;
    } else {
      auto result = work(writer_);
      transaction.commit();
      ++writes_;
      return result;
    }
  }
  void insert_together(const std::vector<Batch*>& batches);

  std::mutex waiting_mutex_;
  std::vector<Batch*> waiting_;
  std::atomic<std::uint64_t> writes_ = 0;
  Graph graph_;
  std::mutex writer_mutex_;
  Store writer_;
  // Last, so that they close first and the writer makes the final checkpoint.
  Lender<Store> readers_;
};

}  // namespace flr::server
