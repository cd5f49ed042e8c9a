// One collection's file: a single writer, and readers that never wait for it. Threads: any.
//
// The file is opened by whichever call needs it, and may be closed between calls. The object itself
// lasts as long as the server, so references to it and to its graph stay valid.
#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>

#include "flr-server/store/disk_reserve.h"
#include "flr-server/store/open_files.h"
#include "flr-server/store/store.h"
#include "lib/base/pool.h"

namespace flr::server {

class Collection {
 public:
  // Makes the file of an empty collection, whole or not at all.
  static void create(const std::filesystem::path& path);
  Collection(std::filesystem::path path, OpenFiles& open_files);

  // Runs `work` on one snapshot. It must not wait for the network: the log cannot be reset while
  // a snapshot is open.
  template <typename Work>
  auto read(Work work) {
    const OpenFiles::Use use(file_);
    const auto store = connections().readers.borrow();
    const sqlite::Transaction snapshot(store->database, sqlite::Transaction::Kind::kRead);
    const ObjectStore::CacheScope cache_scope(store->objects);
    return work(*store);
  }

  // Runs `work` in a transaction, which is on the disk when this returns, or undone if it throws.
  template <typename Work>
  auto write(Growth growth, Work work) {
    const OpenFiles::Use use(file_);
    const std::lock_guard lock(writer_mutex_);
    using Result = std::invoke_result_t<Work, Store&>;
    if constexpr (std::is_void_v<Result>) {
      transact(growth, std::ref(work));
    } else {
      std::optional<Result> result;
      transact(growth, [&](Store& store) { result.emplace(work(store)); });
      return std::move(*result);
    }
  }
  template <typename Work>
  auto write(Work work) {
    return write(Growth::kSmall, std::move(work));
  }
  // Like write(), but always undone.
  void dry_run(const std::function<void(Store&)>& work);

  // Inserts them all or none, as write() would. Calls that wait together share one sync.
  void insert(const std::vector<PreparedObject>& objects);
  // Folds the log into the file, and cuts it to nothing. False if a snapshot stayed open too long.
  bool truncate_log();

  // Since the server started. A write is counted once readers can see it.
  [[nodiscard]] std::uint64_t writes() const { return writes_; }

  // What is asked of all collections at once. It opens the file only after a write.
  struct Summary {
    std::uint64_t revisions = 0;
    std::int64_t changed = 0;  // When the newest revision was committed.
    std::uint64_t newest_event = 0;
  };
  Summary summary();

 private:
  struct Connections {
    Connections(const std::filesystem::path& path, Graph& graph);

    Store writer;  // Needs the writer's mutex.
    // Last, so that they close first and the writer makes the final checkpoint.
    Pool<Store> readers;
  };
  struct Batch {
    const std::vector<PreparedObject>& objects;
    bool is_stored = false;  // Needs the writer's mutex.
  };

  // Opens the file if it is closed. Needs a Use of it.
  Connections& connections();
  void require_same_history(History& history) const;
  void close() noexcept;
  // These two need a Use, and the writer's mutex.
  void transact(Growth growth, const std::function<void(Store&)>& work);
  void insert_together(const std::vector<Batch*>& batches);

  const std::filesystem::path path_;
  std::atomic<std::uint64_t> writes_ = 0;
  Graph graph_;

  std::mutex waiting_mutex_;
  std::vector<Batch*> waiting_;

  std::mutex summary_mutex_;
  Summary summary_;
  std::optional<std::uint64_t> writes_in_summary_;

  std::mutex writer_mutex_;
  bool has_failed_commit_ = false;

  std::mutex opening_mutex_;
  std::unique_ptr<Connections> connections_;
  std::optional<Id> newest_at_closing_;  // The id of the newest revision.
  OpenFiles::Member file_;  // Last, so that nothing closes the file while the rest goes.
};

}  // namespace flr::server
