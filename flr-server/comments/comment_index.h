// Keeps one collection's index of comments up to date with its revisions. Threads: any.
//
// The index is a separate file, written by a separate thread of low priority, so indexing can
// neither delay a commit nor fail one. Queries wait for it instead. Like a collection's file, it
// may be closed while it is idle.
#pragma once

#include <condition_variable>
#include <map>
#include <shared_mutex>
#include <thread>

#include "flr-server/comments/index_file.h"
#include "flr-server/store/collection_view.h"
#include "flr-server/store/collections.h"
#include "lib/base/pool.h"

namespace flr::server {

class CommentIndex {
 public:
  CommentIndex(Collection& collection, std::filesystem::path path, OpenFiles& open_files)
      : collection_(collection),
        path_(std::move(path)),
        file_(open_files, [this] { close_file(); }) {}

  // Starts indexing any new revisions in the background. Returns at once.
  void wake() noexcept;
  // Discards the index and builds it anew, in the background. Returns at once.
  void rebuild();

  // Runs `work` on a snapshot that covers `revision`. Throws kIndexing if the index has not reached
  // that revision after `timeout`, and kNotFound if there is no such revision.
  void read(std::uint64_t revision, const std::function<void(IndexFile&)>& work,
            std::chrono::milliseconds timeout = std::chrono::seconds(2));
  // The last revision that it covers. Returns nullopt until the file has been opened.
  std::optional<std::uint64_t> indexed();
  // Removes the file, for a collection that is erased.
  void erase();

  // A number for the keys of caches. It is unique in this process, and changes whenever the file is
  // opened for writing or rebuilt. Call it only inside `work`.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

 private:
  // These three run on the indexing thread.
  void run(const std::stop_token& stop);
  void open_and_catch_up(bool from_scratch, const std::stop_token& stop);
  void open_file(bool from_scratch);
  // Called by OpenFiles, on any thread, while nothing uses the file.
  void close_file() noexcept;
  // Closes the readers, if any. New ones are opened when they are asked for.
  void reset_readers();
  // Indexes every revision that the file lacks.
  void catch_up(const std::stop_token& stop);
  // Tells waiting queries that the file now covers `revision`.
  void set_indexed(std::uint64_t revision);

  Collection& collection_;
  const std::filesystem::path path_;

  std::shared_mutex file_mutex_;  // Held shared to read the file, exclusively to replace it.
  std::uint64_t generation_ = 0;
  std::optional<IndexFile> writer_;
  std::optional<Pool<IndexFile>> readers_;
  bool is_file_damaged_ = false;  // Only for the thread that writes.

  std::mutex mutex_;  // Guards the members from here to `is_running_`.
  std::condition_variable progress_changed_;
  // The last revision that the file covers. Unset until the file has been opened.
  std::optional<std::uint64_t> indexed_;
  std::optional<Error> failure_;
  bool has_new_revisions_ = false;
  bool must_rebuild_ = false;
  bool is_running_ = false;
  OpenFiles::Member file_;
  std::jthread thread_;  // Last, so that it stops before the other members are destroyed.
};

// The index as one caller may see it. Threads: any.
class CommentView {
 public:
  // Without a sight, nothing is hidden. The sight must outlive this.
  // NOLINTNEXTLINE(google-explicit-constructor): the server's own threads pass whole indexes.
  CommentView(CommentIndex& index, const Sight* sight = nullptr) : index_(index), sight_(sight) {}

  // These two are as in CommentIndex.
  void wake() const noexcept { index_.wake(); }
  void read(std::uint64_t revision, const std::function<void(IndexFile&)>& work,
            std::chrono::milliseconds timeout = std::chrono::seconds(2)) const;
  // For the keys of caches: the index's generation, and the sight. Call it only inside `work`.
  [[nodiscard]] std::string cache_key() const;

 private:
  CommentIndex& index_;
  const Sight* sight_;
};

// Holds a CommentIndex for each collection, made when it is first asked for. Threads: any.
class CommentIndexes {
 public:
  CommentIndexes(Collections& collections, std::filesystem::path folder)
      : collections_(collections), folder_(std::move(folder)) {}

  // The collection must exist. The reference stays valid as long as this object.
  CommentIndex& of(const std::string& collection);

 private:
  Collections& collections_;
  const std::filesystem::path folder_;
  static constexpr std::size_t kMaxIdle = 4;
  OpenFiles open_files_{kMaxIdle};
  std::mutex mutex_;
  std::map<std::string, CommentIndex> indexes_;
};

}  // namespace flr::server
