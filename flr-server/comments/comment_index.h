// Keeps one collection's index of comments up with its revisions. Threads: any.
//
// The index is a file of its own, written by a thread of its own at a low priority, so it can
// neither hold up a commit nor fail one. A query waits for it instead. Like a collection's file, it
// may be closed while it is idle.
#pragma once

#include <condition_variable>
#include <map>
#include <shared_mutex>
#include <thread>

#include "flr-server/comments/index_file.h"
#include "flr-server/store/collections.h"
#include "lib/base/pool.h"

namespace flr::server {

class CommentIndex {
 public:
  CommentIndex(Collection& collection, std::filesystem::path path, OpenFiles& open_files)
      : collection_(collection),
        path_(std::move(path)),
        file_(open_files, [this] { close_file(); }) {}

  // There may be new revisions. Returns at once, and never throws.
  void wake() noexcept;
  // Starts again from nothing.
  void rebuild();

  // Runs `work` on a snapshot that covers `revision`. Throws kIndexing if that takes too long.
  void read(std::uint64_t revision, const std::function<void(IndexFile&)>& work,
            std::chrono::milliseconds timeout = std::chrono::seconds(2));
  // For use inside `work`. Tells this build of this index from every other in the process.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

 private:
  void run(const std::stop_token& stop);
  void open_and_catch_up(bool from_scratch, const std::stop_token& stop);
  void open_file(bool from_scratch);
  void close_file() noexcept;
  // Closes the readers, if any. New ones are opened when they are asked for.
  void reset_readers();
  void catch_up(const std::stop_token& stop);
  void set_indexed(std::uint64_t revision);

  Collection& collection_;
  const std::filesystem::path path_;

  std::shared_mutex file_mutex_;  // Is held exclusively to replace the file.
  std::uint64_t generation_ = 0;
  std::optional<IndexFile> writer_;
  std::optional<Pool<IndexFile>> readers_;
  bool is_file_damaged_ = false;  // Only for the thread that writes.

  std::mutex mutex_;
  std::condition_variable progress_changed_;
  std::optional<std::uint64_t> indexed_;  // Nothing until the file is open.
  std::optional<Error> failure_;
  bool has_new_revisions_ = false;
  bool must_rebuild_ = false;
  bool is_running_ = false;
  OpenFiles::Member file_;
  std::jthread thread_;  // Last, so that it stops before the rest goes.
};

// One for each collection, made when it is first asked for.
class CommentIndexes {
 public:
  CommentIndexes(Collections& collections, std::filesystem::path folder)
      : collections_(collections), folder_(std::move(folder)) {}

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
