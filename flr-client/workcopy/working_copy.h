// A folder that was checked out, with its index and its server.
//
// While one exists, it holds the folder's lock: a second command waits for the first.
// Opening one first finishes whatever an interrupted command left undone.
#pragma once

#include <set>

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/index.h"
#include "flr-client/workcopy/originals.h"
#include "lib/api/history_calls.h"

namespace flr::client {

class WorkingCopy {
 public:
  // Makes `root` an empty working copy, at revision 0.
  static void create(const std::filesystem::path& root, const remote::Url& url,
                     const std::string& uuid, const Position& position);
  // The root of the working copy that holds the current folder. Throws kNotFound.
  static std::filesystem::path find_root();

  // A command that only reads can go on when the fate of an earlier commit cannot be learned.
  // A rejoin changes the copy too, and goes on even if the server has lost its history.
  enum class Use { kRead, kChange, kRejoin };
  explicit WorkingCopy(Use use, const std::filesystem::path& root = find_root());

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  [[nodiscard]] std::filesystem::path control(std::string_view name) const;
  [[nodiscard]] const remote::Url& url() const { return url_; }
  Disk& disk() { return disk_; }
  Index& index() { return *index_; }
  Originals& originals() { return originals_; }
  Position position() { return index_->position(); }

  // Connects, the first time, and checks that the server still has this copy's history.
  const Server& server();
  // What the server said then.
  const api::Open::Reply& greeting();
  // Before either: how long the server may stay silent.
  void set_patience(std::chrono::milliseconds patience) { patience_ = patience; }

  // Lets other commands run, before something slow such as a pager. Change nothing afterwards.
  void unlock();

  // A name that the user typed, as a path in the collection. Throws kInvalid if it lies outside.
  [[nodiscard]] std::string path_of(const std::string& typed) const;
  [[nodiscard]] std::vector<std::string> paths_of(const std::vector<std::string>& typed) const;
  // The other way: from the current folder, ready to print, or to paste into a shell.
  [[nodiscard]] std::string shown(std::string_view path) const;
  [[nodiscard]] std::string pasteable(std::string_view path) const;

  // For what a command may notice several times.
  void warn_once(const std::string& text);

  // After a change of the bases: lets the originals of old versions go, and refills a lost file.
  void trim_originals();

 private:
  [[nodiscard]] std::string from_here(std::string_view path) const;
  void tell_of_broken_locks(const std::vector<api::BrokenLock>& broken);
  void learn_merging_id(const api::Open::Reply& reply);

  const Use use_;
  const std::filesystem::path root_;
  const std::filesystem::path here_;
  File lock_;
  Disk disk_;
  const std::unique_ptr<Index> index_;
  Originals originals_;
  const remote::Url url_;
  std::chrono::milliseconds patience_ = usual_patience();
  std::optional<Server> server_;
  std::optional<api::Open::Reply> greeting_;
  std::set<std::string> warned_;
};

// Waits for any other command that holds it.
File lock_working_copy(const std::filesystem::path& root);

// The first call of every command. Throws kConflict unless the server has the collection `uuid`,
// with the revisions of `at`. `request` may say which broken locks have been shown.
api::Open::Reply greet(const Server& server, const remote::Url& url, const std::string& uuid,
                       const Position& at, api::Open request = {});
// A revision of `at` that the server's answer shows it to lack.
std::optional<std::uint64_t> lost_revision(const api::Open::Reply& reply, const Position& at);

// Whether a folder is the root of a working copy, even of one whose index is lost.
bool is_working_copy(const std::filesystem::path& folder);
// Nothing if `path` is not in or below `root`.
std::optional<std::string> relative_to(const std::filesystem::path& path,
                                       const std::filesystem::path& root);

}  // namespace flr::client
