#include "flr-server/store/collection.h"

#include "flr-server/store/schema.h"
#include "lib/base/file.h"

namespace flr::server {

using Access = sqlite::Database::Access;

Store::Store(std::unique_ptr<sqlite::Database> opened, Graph& graph)
    : connection(std::move(opened)), history(database, graph) {}

std::string Store::uuid() {
  return database.text("SELECT value FROM settings WHERE name = 'uuid'").value();
}

void Collection::create(const std::filesystem::path& path) {
  const std::filesystem::path staged = path.string() + ".new";
  std::filesystem::remove(staged);
  open_writer(staged, kCollectionSchema, Access::kCreate);

  // A log that a removed collection left behind would be played into the new one.
  std::filesystem::remove(path.string() + "-wal");
  std::filesystem::rename(staged, path);
  sync_folder(path.parent_path());
}

Collection::Collection(const std::filesystem::path& path)
    : writer_(open_writer(path, kCollectionSchema, Access::kWrite), graph_), readers_([this, path] {
        return std::make_unique<Store>(std::make_unique<sqlite::Database>(path, Access::kRead),
                                       graph_);
      }) {
  // A connection joins the log at its first read, and only one that has can fold it in at the end.
  writer_.history.count();
}

void Collection::try_out(const std::function<void(Store&)>& work) {
  const std::lock_guard lock(writer_mutex_);
  const sqlite::Transaction never_committed(writer_.database);
  work(writer_);
}

void Collection::insert(const std::vector<PreparedObject>& objects) {
  Batch own{objects};
  std::unique_lock waiting(waiting_mutex_);
  waiting_.push_back(&own);
  waiting.unlock();

  // Whoever gets the writer takes along all that wait.
  const std::lock_guard lock(writer_mutex_);
  if (own.is_stored) {
    return;
  }
  waiting.lock();
  const std::vector<Batch*> batches = std::exchange(waiting_, {});
  waiting.unlock();
  try {
    insert_together(batches);
  } catch (const std::exception&) {
    if (batches == std::vector{&own}) {
      throw;
    }
    // Each caller now tries alone, and so hears only of its own failure.
  }
  if (!own.is_stored) {
    insert_together({&own});
  }
}

void Collection::insert_together(const std::vector<Batch*>& batches) {
  transact([&](Store& store) {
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

bool Collection::empty_log() {
  const std::lock_guard lock(writer_mutex_);
  return writer_.database.number("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
}

}  // namespace flr::server
