// One collection's database file, with a single writer and with readers that never wait for it.
// Threads: any.
//
// The file is opened by whichever call needs it, and may be closed between calls. The object itself
// lasts as long as the server, so references to it and to its graph stay valid.
#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>

#include "flr-server/store/disk_reserve.h"
#include "flr-server/store/open_files.h"
#include "flr-server/store/sight_memory.h"
#include "flr-server/store/store.h"
#include "flr-server/store/usage.h"
#include "lib/base/pool.h"

namespace flr::server {

class Collection {
 public:
  // Creates the file of an empty collection. After a crash it is complete or absent.
  static void create(const std::filesystem::path& path);
  Collection(std::filesystem::path path, OpenFiles& open_files, Storage& its_storage);

  // Calls `work(Store&)` on one snapshot, and returns its result. `work` must not wait for the
  // network, because the write-ahead log keeps growing while a snapshot is open.
  template <typename Work>
  auto read(Work work) {
    const OpenFiles::Use use(file_);
    const std::shared_ptr<bool> reading = readers_token_.load();
    const auto store = connections().readers.borrow();
    const sqlite::Transaction snapshot(store->database, sqlite::Transaction::Kind::kRead);
    const ObjectStore::CacheScope cache_scope(store->objects);
    return work(*store);
  }

  // Calls `work(Store&)` in a transaction, and returns its result. The transaction is on the disk
  // when this returns, and rolled back if `work` throws. `growth` says how much of the disk's
  // reserve it may use.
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
  // Like write(), but the transaction is always rolled back.
  void dry_run(const std::function<void(Store&)>& work);

  // Stores all of the objects or none, as durably as write(). Calls that wait at the same time
  // share one transaction, and so one sync.
  void insert(const std::vector<PreparedObject>& objects);
  // Copies the write-ahead log into the file, and truncates it. Returns false if a reader's
  // snapshot stayed open for too long.
  bool truncate_log();

  // Returns once every read() that had begun before has ended. Call it from one thread at a time.
  void wait_for_readers();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // The number of transactions since the server started. Each is counted once readers can see it.
  [[nodiscard]] std::uint64_t writes() const { return writes_; }

  // Figures that are asked of all collections at once. They are cached until the next write, so
  // asking does not open an idle collection's file.
  struct Summary {
    std::uint64_t revisions = 0;
    std::int64_t changed = 0;  // When the newest revision was committed.
    std::uint64_t newest_event = 0;
    std::uint64_t stored_bytes = 0;  // The file's size without its free pages, and its packs'.
    std::string uuid;
  };
  Summary summary();

  void close_if_idle() { file_.close_if_idle(); }

  Storage& storage;
  // About how many of the bytes that were uploaded since the server started wait to be packed.
  std::atomic<std::int64_t> backlog = 0;
  // Set once its packs are being deleted for good. It gets no new ones then.
  std::atomic<bool> is_being_erased = false;
  SightMemories sights;
  UsageCounter usage;  // It is cleared when the file is closed, to give its memory back.

 private:
  struct Connections {
    Connections(const std::filesystem::path& path, Graph& graph, Storage& storage);

    Store writer;  // Needs the writer's mutex.
    // Last, so that they close first and the writer makes the final checkpoint.
    Pool<Store> readers;
  };
  // The objects of one call to insert().
  struct Batch {
    const std::vector<PreparedObject>& objects;
    bool is_stored = false;  // Needs the writer's mutex.
  };

  // Opens the file if it is closed. The caller must hold an OpenFiles::Use of `file_`.
  Connections& connections();
  void require_same_history(History& history) const;
  void close() noexcept;
  // For these three, the caller must hold an OpenFiles::Use of `file_`, and `writer_mutex_`.
  void transact(Growth growth, const std::function<void(Store&)>& work);
  void insert_together(const std::vector<Batch*>& batches);
  void insert_alone(Batch& batch);

  const std::filesystem::path path_;
  std::atomic<std::uint64_t> writes_ = 0;
  std::atomic<std::shared_ptr<bool>> readers_token_ = std::make_shared<bool>();
  Graph graph_;

  // Each mutex guards the members that follow it.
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
  // Last, so that no other thread closes the file while the other members are destroyed.
  OpenFiles::Member file_;
};

}  // namespace flr::server
