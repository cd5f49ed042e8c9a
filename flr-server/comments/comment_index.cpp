#include "flr-server/comments/comment_index.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "flr-server/comments/revision_indexer.h"
#include "flr-server/log.h"
#include "flr-server/store/open_writer.h"

namespace flr::server {
namespace {

using Access = sqlite::Database::Access;
using Clock = std::chrono::steady_clock;

constexpr const char* kDamagedIndexHint = "try again; the server builds its index of comments anew";

IndexFile::Progress progress_at(Collection& collection, std::uint64_t revision) {
  return collection.read([&](Store& store) {
    const bool exists = revision <= store.history.count();
    return IndexFile::Progress{store.settings.uuid(), revision,
                               exists ? store.history.summary(revision).id : Id()};
  });
}

// Whether the index was built from this very history. It was not if the collection has since been
// replaced, or restored from a backup.
bool belongs_to(IndexFile& file, Collection& collection) {
  const IndexFile::Progress own = file.progress();
  const IndexFile::Progress real = progress_at(collection, own.revision);
  return own.revision == 0 || (own.uuid == real.uuid && own.id == real.id);
}

}  // namespace

void CommentIndex::wake() noexcept {
  const std::lock_guard lock(mutex_);
  has_new_revisions_ = true;
  failure_.reset();
  try {
    if (!is_running_) {
      thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
      is_running_ = true;
    }
  } catch (const std::system_error& error) {
    failure_ = as_error(error);
  }
}

void CommentIndex::rebuild() {
  {
    const std::lock_guard lock(mutex_);
    must_rebuild_ = true;
    indexed_.reset();
  }
  wake();
}

std::optional<std::uint64_t> CommentIndex::indexed() {
  const std::lock_guard lock(mutex_);
  return indexed_;
}

void CommentIndex::erase() {
  remove_database(path_);
  file_.close_if_idle();
}

void CommentIndex::set_indexed(std::uint64_t revision) {
  const std::lock_guard lock(mutex_);
  if (!must_rebuild_) {
    indexed_ = revision;
    progress_changed_.notify_all();
  }
}

void CommentIndex::open_file(bool from_scratch) {
  static std::atomic<std::uint64_t> generations = 0;
  const std::unique_lock lock(file_mutex_);
  generation_ = ++generations;
  readers_.reset();
  writer_.reset();
  mkdir(path_.parent_path().c_str(), S_IRWXU);
  try {
    from_scratch =
        from_scratch || !belongs_to(writer_.emplace(path_, Access::kCreate), collection_);
  } catch (const Error& error) {
    if (error.code() != Code::kCorrupt && error.code() != Code::kNewerFormat) {
      throw;
    }
    from_scratch = true;
  }
  if (from_scratch) {
    writer_.reset();
    for (const char* suffix : {"-wal", "-shm", ""}) {
      std::filesystem::remove(path_.string() + suffix);
    }
    writer_.emplace(path_, Access::kCreate);
  }
  writer_->database.when_damaged(kDamagedIndexHint, [this] { is_file_damaged_ = true; });
  reset_readers();
}

void CommentIndex::reset_readers() {
  readers_.emplace([this] {
    // It may have been deleted or emptied while it was closed.
    if (!std::filesystem::exists(path_) || std::filesystem::is_empty(path_)) {
      rebuild();
      throw Error(Code::kIndexing, "the server is indexing comments", "", "try again in a moment");
    }
    auto reader = std::make_unique<IndexFile>(path_, Access::kRead);
    reader->database.when_damaged(kDamagedIndexHint, [this] { rebuild(); });
    return reader;
  });
}

// `indexed_` stays as it is, so the next query only has to open a reader, and need not wait.
void CommentIndex::close_file() noexcept {
  if (readers_) {
    reset_readers();
  }
  writer_.reset();
}

void CommentIndex::catch_up(const std::stop_token& stop) {
  const std::uint64_t newest = collection_.read([](Store& store) { return store.history.count(); });
  std::uint64_t done = writer_->progress().revision;
  set_indexed(done);
  RevisionIndexer indexer(collection_, *writer_);
  // Many revisions share a transaction, which is short enough for queries not to notice.
  const auto index_some = [&] {
    sqlite::Transaction transaction(writer_->database);
    const auto end = Clock::now() + std::chrono::milliseconds(250);
    do {
      if (!indexer.add(++done, stop) || stop.stop_requested()) {
        return;
      }
    } while (done < newest && Clock::now() < end);
    writer_->set_progress(progress_at(collection_, done));
    transaction.commit();
    set_indexed(done);
  };
  while (done < newest && !stop.stop_requested()) {
    write_within_reserve(writer_->database, Growth::kDerived, index_some);
  }
}

void CommentIndex::open_and_catch_up(bool from_scratch, const std::stop_token& stop) {
  const OpenFiles::Use use(file_);
  if (from_scratch || !writer_ || !readers_ || !std::filesystem::exists(path_)) {
    open_file(from_scratch);
  }
  catch_up(stop);
}

void CommentIndex::run(const std::stop_token& stop) {
  constexpr int kNiceness = 10;
  setpriority(PRIO_PROCESS, gettid(), kNiceness);
  std::unique_lock lock(mutex_);
  while (std::exchange(has_new_revisions_, false) && !stop.stop_requested()) {
    const bool from_scratch = std::exchange(must_rebuild_, false);
    lock.unlock();
    try {
      open_and_catch_up(from_scratch, stop);
      lock.lock();
    } catch (const std::exception& exception) {
      const Error error = as_error(exception);
      log_event(LogEvent::kIndexingFailed,
                {{"file", path_.filename().string()}, {"error", error.summary()}});
      lock.lock();
      failure_ = error;
      // The next try starts from scratch if this one was to, or if the index turned out to be
      // damaged.
      must_rebuild_ |= from_scratch || std::exchange(is_file_damaged_, false);
      progress_changed_.notify_all();
    }
  }
  is_running_ = false;
}

void CommentIndex::read(std::uint64_t revision, const std::function<void(IndexFile&)>& work,
                        std::chrono::milliseconds timeout) {
  const auto is_covered = [&] { return indexed_ && *indexed_ >= revision; };
  collection_.read([&](Store& store) { return store.history.tree(revision); });
  std::unique_lock lock(mutex_);
  if (!is_covered()) {
    lock.unlock();
    wake();
    lock.lock();
    progress_changed_.wait_for(lock, timeout, [&] { return is_covered() || failure_; });
  }
  if (!is_covered() && failure_) {
    throw Error(failure_->code(), "the server cannot index this collection's comments",
                failure_->summary(),
                "commits are not affected; ask its admin to remove that cause, or to run "
                "'flr-server reindex'");
  }
  const std::uint64_t reached = indexed_.value_or(0);
  lock.unlock();

  // A rebuild may have begun since, so the snapshot itself has the last word.
  const OpenFiles::Use use(file_);
  if (const std::shared_lock file_lock(file_mutex_); readers_ && reached >= revision) {
    const auto reader = readers_->borrow();
    const sqlite::Transaction snapshot(reader->database, sqlite::Transaction::Kind::kRead);
    reader->sight = nullptr;
    if (reader->progress().revision >= revision) {
      work(*reader);
      return;
    }
  }
  throw Error(Code::kIndexing,
              fmt::format("the server is indexing comments: {} of {} revisions", reached, revision),
              "", "try again in a moment");
}

void CommentView::read(std::uint64_t revision, const std::function<void(IndexFile&)>& work,
                       std::chrono::milliseconds timeout) const {
  const auto with_sight = [&](IndexFile& file) {
    file.sight = sight_;
    work(file);
  };
  index_.read(revision, with_sight, timeout);
}

std::string CommentView::cache_key() const {
  return fmt::format("{} {}", index_.generation(), sight_ != nullptr ? sight_->key() : "");
}

CommentIndex& CommentIndexes::of(const std::string& collection) {
  const std::string file = collections_.file_name(collection);
  Collection& indexed = collections_.open(collection);
  const std::lock_guard lock(mutex_);
  return indexes_.try_emplace(file, indexed, folder_ / (file + ".db"), open_files_).first->second;
}

}  // namespace flr::server
