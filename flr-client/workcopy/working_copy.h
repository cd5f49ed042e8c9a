// A folder that was checked out, with its index and its server.
//
// While one exists, it holds the folder's lock, as copy_lock.h describes. Opening one first
// finishes whatever an interrupted operation left undone. Threads: one at a time.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/context.h"
#include "flr-client/workcopy/copy_lock.h"
#include "flr-client/workcopy/index.h"
#include "flr-client/workcopy/originals.h"
#include "flr-client/workcopy/position.h"
#include "lib/api/history_calls.h"
#include "lib/api/lock_calls.h"
#include "lib/base/error.h"
#include "lib/base/observer.h"
#include "lib/base/reason.h"
#include "lib/os/disk.h"
#include "lib/os/local_path.h"
#include "lib/remote/contents.h"
#include "lib/remote/url.h"

namespace flr::client {

class WorkingCopy {
 public:
  // Makes `root` an empty working copy, at revision 0.
  static void create(const LocalPath& root, const remote::Url& url, const std::string& uuid,
                     const Position& position);
  // kRead can run beside other readers, and goes on even if it cannot learn whether an earlier
  // commit landed. kRejoin is like kChange, but goes on even if the server has lost the history.
  enum class Use { kRead, kChange, kRejoin };
  WorkingCopy(const Context& context, Use use);

  [[nodiscard]] const LocalPath& root() const { return root_; }
  [[nodiscard]] LocalPath control(std::string_view name) const;
  [[nodiscard]] const remote::Url& url() const { return url_; }
  Observer& observer() { return observer_; }
  Disk& disk() { return disk_; }
  Index& index() { return *index_; }
  Originals& originals() { return originals_; }
  Position position() { return index_->positions.get(); }

  // Connects, the first time, and checks that the server still has this copy's history.
  const Server& server();
  // What the server answered to that first call.
  const api::Open::Reply& handshake();
  // Sets how long the server may stay silent. Call it before the two above.
  void set_timeout(std::chrono::milliseconds timeout) { timeout_ = timeout; }

  // The number of the revision that `rev` names, or without one the working copy's own.
  std::uint64_t revision_or_own(const std::optional<std::string>& rev);

  // Lets other operations run, before something slow such as a pager. Change nothing afterwards.
  void unlock();

  // For writing that is optional, such as remembering what was learned. With Use::kRead it is
  // skipped while another operation is reading too.
  void write_if_alone(const std::function<void()>& work) { lock_.if_alone(work); }
  // The same in one transaction, for what only saves time later. A full or read-only disk is no
  // failure.
  void remember(const std::function<void(Index&)>& work);

  // Whether an earlier operation has yet to replace or remove this file, because another program
  // has it open. The index is ahead of such a file, so scans pass over it.
  [[nodiscard]] bool is_waiting(const std::string& path) const;
  // Throws kBusy if there is any such file.
  void require_none_waiting() const;

  // Reads whole files, from the originals where it can and else from the server.
  remote::Contents contents();

  // A path from a request, as known_spelling() gives it. Throws kInvalid if no collection could
  // hold it. The root is "".
  [[nodiscard]] std::string checked_path(const std::string& path) const;
  [[nodiscard]] std::vector<std::string> checked_paths(const std::vector<std::string>& paths) const;
  // A path in quotes, as the front end wants messages to name it.
  [[nodiscard]] std::string quoted(std::string_view path) const;

  // Each gives the observer a notice. The second is for what may be noticed several times.
  void warn(std::string text, Details details = {}) const;
  void warn_once(const std::string& text);

  // Call this after the bases have changed. It drops the originals of old versions, and refills the
  // cache if that was lost.
  void trim_originals();

 private:
  std::unique_ptr<Index> open_or_rebuild_index();
  void finish_interrupted_work();
  void resume_or_go_on();
  api::Open::Reply open_collection(const api::Open& request);
  void follow_rename(const std::string& name);
  void tell_of_broken_locks(const std::vector<api::BrokenLock>& broken);
  void learn_merging_id(const api::Open::Reply& reply);

  const Use use_;
  const LocalPath root_;
  Observer& observer_;
  CopyLock lock_;
  Disk disk_;
  const std::unique_ptr<Index> index_;
  Originals originals_;
  remote::Url url_;
  std::chrono::milliseconds timeout_ = default_timeout();
  std::optional<Server> server_;
  std::optional<api::Open::Reply> handshake_;
  std::set<std::string> warned_;
  std::optional<Error> waiting_;  // Its paths are sorted.
};

// Makes the first call to the server. Throws kConflict unless the server has the collection `uuid`,
// with the revisions of `at`. `request` may say which broken locks the user has been told of.
api::Open::Reply shake_hands(const Server& server, const remote::Url& url, const std::string& uuid,
                             const Position& at, api::Open request = {});
// Returns a revision of `at` that the server's answer shows it to lack, if there is one.
std::optional<std::uint64_t> lost_revision(const api::Open::Reply& reply, const Position& at);

// Whether a folder is the root of a working copy, even of one whose index is lost.
bool is_working_copy(const LocalPath& folder);
}  // namespace flr::client
