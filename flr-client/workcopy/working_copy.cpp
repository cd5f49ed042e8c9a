#include "flr-client/workcopy/working_copy.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-client/workcopy/index_rebuild.h"
#include "flr-client/workcopy/journal.h"
#include "flr-client/workcopy/known_spelling.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/originals_refill.h"
#include "flr-client/workcopy/pending_commit.h"
#include "flr-client/workcopy/power_cut.h"
#include "flr-client/workcopy/revisions.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/undo_log.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/os/paths.h"
#include "lib/remote/session.h"

namespace flr::client {

bool is_working_copy(const LocalPath& folder) {
  const LocalPath control = folder / kControlFolder;
  return path_exists(control / kIndexFile) || path_exists(control / kOriginFile);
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
  return known_spelling(*index_, disk_, path);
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
