#include "flr-client/workcopy/working_copy.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-client/remote/logins.h"
#include "flr-client/workcopy/index_rebuild.h"
#include "flr-client/workcopy/journal.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/originals_refill.h"
#include "flr-client/workcopy/pending_commit.h"
#include "flr-client/workcopy/power_cut.h"
#include "flr-client/workcopy/revisions.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/undo_log.h"
#include "lib/api/account_calls.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/os/clock.h"
#include "lib/os/names.h"
#include "lib/os/paths.h"
#include "lib/remote/session.h"

namespace flr::client {

bool is_working_copy(const LocalPath& folder) {
  const LocalPath control = folder / kControlFolder;
  return path_exists(control / kIndexFile) || path_exists(control / kOriginFile);
}

std::optional<std::uint64_t> lost_revision(const api::Open::Reply& reply, const Position& at) {
  // A revision's id covers its ancestors, so the newest stands for all.
  if (reply.known_id != (at.committed != 0 ? at.committed_id : at.id)) {
    return at.shown();
  }
  // A merge that was begun in format 1 has no id yet.
  const bool has_merged =
      at.merging_id ? reply.merging_id == at.merging_id : bool(reply.merging_id);
  return at.merging != 0 && !has_merged ? std::optional(at.merging) : std::nullopt;
}

api::Open::Reply shake_hands(const Server& server, const remote::Url& url, const std::string& uuid,
                             const Position& at, api::Open request) {
  request.known = at.shown();
  request.merging = at.merging;
  api::Open::Reply reply = server.call(request);
  const std::optional<std::uint64_t> lost = lost_revision(reply, at);
  if (reply.uuid != uuid || lost) {
    throw Error(Code::kConflict, "this working copy does not belong to " + url.text(),
                reply.uuid == uuid
                    ? fmt::format("the server no longer has its revision {}, as after a restore "
                                  "from a backup",
                                  *lost)
                    : "the collection there is another one of the same name",
                {Reason::kHistoryLost});
  }
  return reply;
}

void WorkingCopy::create(const LocalPath& root, const remote::Url& url, const std::string& uuid,
                         const Position& position) {
  rename_path(stage_index(root, {url.text(), uuid, position}), root / kControlFolder / kIndexFile);
}

WorkingCopy::WorkingCopy(const Context& context, Use use)
    : use_(use),
      root_(real_path(context.root)),
      observer_(context.observer),
      lock_(context, use == Use::kRead ? CopyLock::Kind::kRead : CopyLock::Kind::kChange),
      disk_(root_),
      index_(open_or_rebuild_index()),
      originals_(control("originals.db")),
      url_(remote::Url::parse(index_->setting("url").value_or(""))) {
  if (use != Use::kRead) {
    // With the folder to ourselves, SQLite need not take and drop its own lock for every query.
    index_->database().execute("PRAGMA locking_mode = EXCLUSIVE");
  }
  // A reader that came before us has normally done this already.
  if (!lock_.is_alone() &&
      (has_journal(*this) || has_pending_commit(*this) || has_restarted(*index_))) {
    lock_.wait_until_alone();
  }
  if (lock_.is_alone()) {
    finish_interrupted_work();
    lock_.share();
  }
}

std::unique_ptr<Index> WorkingCopy::open_or_rebuild_index() {
  if (!lock_.is_alone() && !has_usable_index(root_)) {
    lock_.wait_until_alone();
  }
  return open_index({root_, observer_},
                    use_ == Use::kRejoin ? IfHistoryLost::kGoOn : IfHistoryLost::kRefuse);
}

// A file that stays open for hours must not stop the work on all the others.
void WorkingCopy::resume_or_go_on() {
  try {
    resume_journal(*this);
  } catch (const Error& error) {
    // A commit would lack what only the stage has, such as the result of a merge.
    const auto brings_uncommitted = [this](const std::string& path) {
      const Tracked row = index_->find(path);
      return row.conflict || (row.present ? row.seen != row.base : row.base.has_value());
    };
    if (error.details().reason != Reason::kFileInUse || use_ == Use::kRejoin ||
        (use_ == Use::kChange && std::ranges::any_of(error.details().paths, brings_uncommitted))) {
      throw;
    }
    waiting_ = error;
    warn(error.summary(), error.details());
  }
}

bool WorkingCopy::is_waiting(const std::string& path) const {
  return waiting_ && std::ranges::binary_search(waiting_->details().paths, path);
}

void WorkingCopy::require_none_waiting() const {
  if (waiting_) {
    throw Error(Code::kBusy, "this has to wait until your files are as they should be",
                waiting_->cause(), waiting_->details());
  }
}

void WorkingCopy::finish_interrupted_work() {
  resume_or_go_on();
  save_origin(root_, *index_);
  if (use_ != Use::kRead) {
    expire_undo_entries(*this);
  }
  try {
    settle_pending_commit(*this);
  } catch (const Error& error) {
    const Error unsettled = error.within("cannot tell whether your last commit landed");
    if (use_ != Use::kRead) {
      throw Error(unsettled);
    }
    warn(fmt::format("{}: {}", unsettled.what(), unsettled.cause()));
  }
  heal_after_restart(*this);
}

void WorkingCopy::unlock() {
  // SQLite lets go at the end of the next query.
  index_->database().execute("PRAGMA locking_mode = NORMAL; SELECT 1 FROM settings LIMIT 1");
  lock_.release();
}

void WorkingCopy::remember(const std::function<void(Index&)>& work) {
  try {
    write_if_alone([&] {
      sqlite::Transaction transaction(index_->database());
      work(*index_);
      transaction.commit();
    });
  } catch (const Error& error) {
    if (error.code() == Code::kCorrupt) {
      throw;
    }
  }
}

LocalPath WorkingCopy::control(std::string_view name) const {
  return root_ / kControlFolder / name;
}

const Server& WorkingCopy::server() {
  handshake();
  return *server_;
}

void WorkingCopy::follow_rename(const std::string& name) {
  warn(fmt::format("the collection {} is now called {}, and this working copy follows it",
                   quote(url_.collection), quote(name)));
  url_.collection = name;
  lock_.if_alone_even_later([&] {
    index_->set_setting("url", url_.text());
    save_origin(root_, *index_);
  });
}

// A former name leads to the collection until another takes it. After that, only its uuid does.
api::Open::Reply WorkingCopy::open_collection(const api::Open& request) {
  const std::string uuid = index_->setting("uuid").value_or("");
  const auto open = [&] {
    const Server& server = server_.emplace(url_, observer_, token_for(url_), timeout_);
    return use_ == Use::kRejoin ? server.call(request)
                                : shake_hands(server, url_, uuid, position(), request);
  };
  const auto follow_uuid = [&] {
    for (const api::CollectionInfo& info : server_->call(api::ListCollections{}).collections) {
      if (info.uuid == uuid && info.was_renamed && info.name != url_.collection) {
        follow_rename(info.name);
        return true;
      }
    }
    return false;
  };
  try {
    api::Open::Reply reply = open();
    if (!reply.name.empty() && reply.name != url_.collection && reply.uuid == uuid) {
      follow_rename(reply.name);
    }
    // Only a rejoin gets here with another uuid.
    if (reply.uuid == uuid || !follow_uuid()) {
      return reply;
    }
  } catch (const Error& error) {
    const bool may_be_renamed =
        error.details().reason == Reason::kHistoryLost || error.code() == Code::kNotFound;
    if (!may_be_renamed || !follow_uuid()) {
      throw;
    }
  }
  return open();
}

const api::Open::Reply& WorkingCopy::handshake() {
  if (handshake_) {
    return *handshake_;
  }
  const auto number_in = [this](std::string_view setting) {
    return parse_number(index_->setting(setting).value_or("")).value_or(0);
  };
  const api::Open request{.told = number_in("told"),
                          .told_time = static_cast<std::int64_t>(number_in("told-time"))};
  api::Open::Reply reply = open_collection(request);
  tell_of_broken_locks(reply.broken);
  learn_merging_id(reply);
  return handshake_.emplace(std::move(reply));
}

void WorkingCopy::learn_merging_id(const api::Open::Reply& reply) {
  if (Position at = position(); !at.merging_id && reply.merging_id) {
    at.merging_id = reply.merging_id;
    write_if_alone([&] { index_->positions.set(at); });
  }
}

void WorkingCopy::tell_of_broken_locks(const std::vector<api::BrokenLock>& broken) {
  for (const api::BrokenLock& lock : broken) {
    warn(fmt::format("{} broke your lock on {} {}{}{}", printable(lock.breaker), quoted(lock.path),
                     age(lock.time), lock.reason.empty() ? "" : ": ", printable(lock.reason)));
  }
  if (!broken.empty()) {
    lock_.if_alone_even_later([&] {
      index_->set_setting("told", std::to_string(broken.back().number));
      index_->set_setting("told-time", std::to_string(broken.back().time));
    });
  }
}

std::uint64_t WorkingCopy::revision_or_own(const std::optional<std::string>& rev) {
  return rev ? find_revision(*this, *rev).number : position().shown();
}

remote::Contents WorkingCopy::contents() {
  return {[this]() -> const remote::Session& { return server().session(); },
          [this](const Id& id) { return originals_.find(id); }};
}

std::string WorkingCopy::checked_path(const std::string& path) const {
  if (!path.empty()) {
    check_path(path);
  }
  if (!is_ascii(path)) {
    for (const std::string& spelling : {path, composed(path), decomposed(path)}) {
      if (index_->has_rows(spelling)) {
        return spelling;
      }
    }
    // A new name may lie in a tracked folder. If the disk has that folder in both spellings, the
    // other one is a twin, which check_new_name() refuses.
    const std::string folder = checked_path(std::string(parent_path(path)));
    std::string respelled = join_path(folder, base_name(path));
    if (respelled != path && Disk(disk_).is_same_file(respelled, path)) {
      return respelled;
    }
  }
  return names_ignore_case() && !path.empty() ? in_known_case(path) : path;
}

// A tracked path of just that spelling comes first, then what is on the disk, and then a tracked
// path that the disk lacks.
std::string WorkingCopy::in_known_case(const std::string& path) const {
  if (index_->has_rows(path)) {
    return path;
  }
  Disk disk(disk_);
  std::string on_disk = disk.spelling_of(path);
  if (disk.examine(on_disk)) {
    return on_disk;
  }
  const std::string key = name_key(path);
  for (const RowStamp& row : index_->stamps(PathSet())) {
    if (is_within(name_key(row.path), key)) {
      std::string_view tracked = row.path;
      while (name_key(tracked) != key) {
        tracked = parent_path(tracked);
      }
      return std::string(tracked);
    }
  }
  return on_disk;
}

std::vector<std::string> WorkingCopy::checked_paths(const std::vector<std::string>& paths) const {
  std::vector<std::string> checked;
  checked.reserve(paths.size());
  for (const std::string& path : paths) {
    checked.push_back(checked_path(path));
  }
  return checked;
}

std::string WorkingCopy::quoted(std::string_view path) const {
  return quote(observer_.path_for_user(path));
}

void WorkingCopy::warn(std::string text, Details details) const {
  observer_.warn(std::move(text), std::move(details));
}

void WorkingCopy::warn_once(const std::string& text) {
  if (warned_.insert(text).second) {
    observer_.warn(text);
  }
}

void WorkingCopy::trim_originals() {
  refill_originals(*this);
  originals_.trim([this] { return index_->bases(); });
}

}  // namespace flr::client
