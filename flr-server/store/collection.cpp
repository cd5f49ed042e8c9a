#include "flr-server/store/collection.h"

#include <algorithm>

#include <thread>

#include "flr-server/log.h"
#include "flr-server/store/open_writer.h"
#include "flr-server/store/schema.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/os/file.h"

namespace flr::server {

using Access = sqlite::Database::Access;

namespace {

// Whether this looks like part of a large commit. Clients send those in batches that are full,
// either by bytes or by count.
bool is_large_upload(const std::vector<PreparedObject>& objects) {
  constexpr std::uint64_t kMaxSmallBytes = 1 << 20;
  std::uint64_t bytes = 0;
  for (const PreparedObject& object : objects) {
    bytes += object.whole.size;
  }
  return bytes > kMaxSmallBytes || objects.size() >= api::kBatchObjects;
}

}  // namespace

void Collection::create(const std::filesystem::path& path) {
  const std::filesystem::path staged = path.string() + ".new";
  std::filesystem::remove(staged);
  open_writer(staged, kCollectionSchema, Access::kCreate);

  // A log that a removed collection left behind would be played into the new one.
  std::filesystem::remove(path.string() + "-wal");
  std::filesystem::rename(staged, path);
  sync_folder(path.parent_path());
}

Collection::Connections::Connections(const std::filesystem::path& path, Graph& graph,
                                     Storage& storage)
    : writer(open_writer(path, kCollectionSchema, Access::kWrite), graph, storage),
      readers([path, &graph, &storage] {
        return std::make_unique<Store>(std::make_unique<sqlite::Database>(path, Access::kRead),
                                       graph, storage);
      }) {
  // A connection opens the write-ahead log at its first read, and until then cannot checkpoint it.
  writer.history.count();
}

Collection::Collection(std::filesystem::path path, OpenFiles& open_files, Storage& its_storage)
    : storage(its_storage), path_(std::move(path)), file_(open_files, [this] { close(); }) {}

Collection::Connections& Collection::connections() {
  const std::lock_guard lock(opening_mutex_);
  if (!connections_) {
    auto opened = std::make_unique<Connections>(path_, graph_, storage);
    require_same_history(opened->writer.history);
    connections_ = std::move(opened);
  }
  return *connections_;
}

// The cached graph would give wrong answers if the file now held another history.
void Collection::require_same_history(History& history) const {
  if (newest_at_closing_ && !history.number(*newest_at_closing_)) {
    throw Error(Code::kUnavailable, "cannot use the collection " + quote(path_.stem().string()),
                "its file was replaced while the server was running",
                "ask its admin to restart the server");
  }
}

void Collection::close() noexcept {
  if (!connections_) {
    return;
  }
  try {
    History& history = connections_->writer.history;
    if (const std::uint64_t newest = history.count()) {
      newest_at_closing_ = history.id(newest);
    }
  } catch (const std::exception& exception) {
    log_event(LogEvent::kCollectionUnreadable,
              {{"collection", path_.stem().string()}, {"error", exception.what()}});
  }
  // Closing would checkpoint too, but with an exclusive lock that would fail a backup or a
  // verification.
  try_to_checkpoint(connections_->writer.database);
  connections_.reset();
  usage.clear();

  // A commit whose sync failed may still be in the log, and become visible when the file is
  // reopened. Count it as a write, so that caches are refreshed.
  if (std::exchange(has_failed_commit_, false)) {
    ++writes_;
  }
}

Collection::Summary Collection::summary() {
  const std::lock_guard lock(summary_mutex_);
  // Counted first, so that a write which the snapshot misses is noticed the next time.
  const std::uint64_t writes = writes_;
  if (writes_in_summary_ != writes) {
    summary_ = read([](Store& store) {
      const std::uint64_t revisions = store.history.count();
      return Summary{
          .revisions = revisions,
          .changed = store.history.revision(revisions).committer.time,
          .newest_event = store.events.newest(),
          .stored_bytes = (store.database.page_count() - store.database.free_page_count()) *
                              store.database.page_size() +
                          store.packs.bytes(),
          .uuid = store.settings.uuid()};
    });
    writes_in_summary_ = writes;
  }
  return summary_;
}

void Collection::transact(Growth growth, const std::function<void(Store&)>& work) {
  Store& writer = connections().writer;
  write_within_reserve(writer.database, growth, [&] {
    sqlite::Transaction transaction(writer.database);
    const ObjectStore::CacheScope cache_scope(writer.objects);
    work(writer);
    try {
      transaction.commit();
    } catch (const Error&) {
      has_failed_commit_ = true;
      throw;
    }
    ++writes_;
  });
}

void Collection::dry_run(const std::function<void(Store&)>& work) {
  const OpenFiles::Use use(file_);
  const std::lock_guard lock(writer_mutex_);
  Store& writer = connections().writer;
  write_within_reserve(writer.database, Growth::kSmall, [&] {
    const sqlite::Transaction never_committed(writer.database);
    work(writer);
  });
}

void Collection::insert(const std::vector<PreparedObject>& objects) {
  const OpenFiles::Use use(file_);
  Batch own{objects};
  std::unique_lock waiting(waiting_mutex_);
  waiting_.push_back(&own);
  waiting.unlock();

  // Whoever gets the writer takes along all that wait.
  const std::lock_guard lock(writer_mutex_);
  // The thread that gets the writer stores every waiting batch, so ours may be done already.
  if (own.is_stored) {
    return;
  }
  waiting.lock();
  const std::vector<Batch*> batches = std::exchange(waiting_, {});
  waiting.unlock();
  try {
    if (batches.size() > 1) {
      insert_together(batches);
    }
  } catch (const Error&) {
    // Each caller now tries alone, and so hears only of its own failure.
  }
  if (!own.is_stored) {
    insert_alone(own);
  }
}

// The log keeps the size of its largest transaction. A refusal for lack of space truncates it, and
// that may be just the room that was lacking.
void Collection::insert_alone(Batch& batch) {
  try {
    insert_together({&batch});
  } catch (const Error& error) {
    if (error.code() != Code::kNoSpace) {
      throw;
    }
    insert_together({&batch});
  }
}

void Collection::insert_together(const std::vector<Batch*>& batches) {
  const bool has_large = std::ranges::any_of(
      batches, [](const Batch* batch) { return is_large_upload(batch->objects); });
  transact(has_large ? Growth::kLarge : Growth::kSmall, [&](Store& store) {
    for (const Batch* batch : batches) {
      for (const PreparedObject& object : batch->objects) {
        store.objects.insert(object);
      }
    }
  });
  for (Batch* batch : batches) {
    batch->is_stored = true;
  }
}

void Collection::wait_for_readers() {
  const std::weak_ptr<bool> earlier = readers_token_.exchange(std::make_shared<bool>());
  while (!earlier.expired()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

bool Collection::truncate_log() {
  const OpenFiles::Use use(file_);
  const std::lock_guard lock(writer_mutex_);
  return connections().writer.database.number("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
}

}  // namespace flr::server
