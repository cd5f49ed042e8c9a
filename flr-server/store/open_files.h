// Bounds how many database files stay open while nobody uses them. An open one holds descriptors
// and about 10 MB of cached pages, and opening it again takes about a millisecond.
// Threads: any.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

namespace flr::server {

class OpenFiles {
 public:
  explicit OpenFiles(std::size_t max_idle) : max_idle_(max_idle) {}

  // One file that counts towards the bound. Its owner opens it when needed, while holding a Use.
  class Member {
   public:
    // `close` runs on any thread, while there is no Use of this file, and must not throw.
    Member(OpenFiles& files, std::function<void()> close)
        : files_(files), close_(std::move(close)) {}
    Member(const Member&) = delete;
    // No Use of this file may remain. Once this returns, `close` is not running and is never called
    // again.
    ~Member();

    // Closes the file now, unless it is in use.
    void close_if_idle();

   private:
    friend class OpenFiles;
    OpenFiles& files_;
    const std::function<void()> close_;
    std::size_t uses_ = 0;  // These two need the mutex of `files_`.
    bool is_closing_ = false;
  };

  // Keeps a file from being closed. Uses may overlap and nest. When one ends, it may close the file
  // that has been idle longest.
  class Use {
   public:
    explicit Use(Member& file) : file_(file) { file_.files_.begin_use(file_); }
    Use(const Use&) = delete;
    ~Use() { file_.files_.end_use(file_); }

   private:
    Member& file_;
  };

 private:
  void begin_use(Member& file);
  void end_use(Member& file);
  // The file must be idle. It releases the lock meanwhile.
  void close(Member& file, std::unique_lock<std::mutex>& lock);

  const std::size_t max_idle_;
  std::mutex mutex_;
  std::condition_variable closed_;
  std::vector<Member*> idle_;  // The one that has been idle longest comes first.
};

}  // namespace flr::server
