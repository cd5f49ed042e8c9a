#include "flr-client/workcopy/working_copy.h"

#include "flr-client/remote/logins.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/index_rebuild.h"
#include "flr-client/workcopy/journal.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/originals_refill.h"
#include "flr-client/workcopy/pending_commit.h"
#include "flr-client/workcopy/power_cut.h"
#include "flr-client/workcopy/undo_log.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"
#include "lib/os/process.h"
#include "lib/os/terminal.h"

namespace flr::client {
namespace fs = std::filesystem;

std::optional<std::string> relative_to(const fs::path& path, const fs::path& root) {
  std::string relative = path.lexically_relative(root).string();
  while (relative.ends_with('/')) {
    relative.pop_back();
  }
  if (is_within(relative, "..")) {
    return std::nullopt;
  }
  return relative == "." ? "" : relative;
}

bool is_working_copy(const fs::path& folder) {
  const fs::path control = folder / kControlFolder;
  return fs::exists(control / kIndexFile) || fs::exists(control / kOriginFile);
}

File lock_working_copy(const fs::path& root) {
  File lock = File::open(root / kControlFolder, Open::kFolder);
  if (!lock.try_lock()) {
    if (is_terminal(StandardStream::kError)) {
      std::fputs("Waiting for another flr command in this working copy...\n", stderr);
    }
    lock.lock();
  }
  return lock;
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

api::Open::Reply greet(const Server& server, const remote::Url& url, const std::string& uuid,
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
                "your files are unchanged; run 'flr rejoin', which merges what the server lacks "
                "onto its newest revision, for you to commit");
  }
  return reply;
}

void WorkingCopy::create(const fs::path& root, const remote::Url& url, const std::string& uuid,
                         const Position& position) {
  fs::rename(stage_index(root, {url.text(), uuid, position}), root / kControlFolder / kIndexFile);
}

fs::path WorkingCopy::find_root() {
  std::error_code failure;
  const fs::path here = fs::current_path(failure);
  if (failure == std::errc::no_such_file_or_directory) {
    throw Error(Code::kNotFound, "the current folder no longer exists",
                "a folder goes when its last tracked file does", "change to one that is there");
  }
  for (fs::path folder = here;; folder = folder.parent_path()) {
    if (is_working_copy(folder)) {
      return folder;
    }
    if (!folder.has_relative_path()) {
      throw Error(Code::kNotFound, quote(here.string()) + " is not in a working copy",
                  "neither it nor a folder above it holds .flr/index.db",
                  "change to a working copy, or make one with 'flr checkout URL'");
    }
  }
}

WorkingCopy::WorkingCopy(Use use, const fs::path& root)
    : use_(use),
      root_(fs::canonical(root)),
      here_(fs::current_path()),
      lock_(lock_working_copy(root_)),
      disk_(root_),
      index_(open_index(root_, use == Use::kRejoin ? IfParted::kGoOn : IfParted::kRefuse)),
      originals_(control("originals.db")),
      url_(remote::Url::parse(index_->setting("url").value_or(""))) {
  // Under the folder's lock, SQLite need not take and drop its own for every query.
  index_->database().execute("PRAGMA locking_mode = EXCLUSIVE");
  resume_journal(*this);
  save_origin(root_, *index_);
  if (use != Use::kRead) {
    expire_undo_entries(*this);
  }
  try {
    settle_pending_commit(*this);
  } catch (const Error& error) {
    const Error unsettled = error.within("cannot tell whether your last commit landed");
    if (use != Use::kRead) {
      throw Error(unsettled);
    }
    warn(fmt::format("{}: {}", unsettled.what(), unsettled.cause()));
  }
  heal_after_restart(*this);
}

void WorkingCopy::unlock() {
  // SQLite lets go at the end of the next query.
  index_->database().execute("PRAGMA locking_mode = NORMAL; SELECT 1 FROM settings LIMIT 1");
  lock_ = File();
}

fs::path WorkingCopy::control(std::string_view name) const {
  return root_ / kControlFolder / name;
}

const Server& WorkingCopy::server() {
  greeting();
  return *server_;
}

const api::Open::Reply& WorkingCopy::greeting() {
  if (greeting_) {
    return *greeting_;
  }
  const auto number_in = [this](std::string_view setting) {
    return parse_number(index_->setting(setting).value_or("")).value_or(0);
  };
  const api::Open request{.told = number_in("told"),
                          .told_time = static_cast<std::int64_t>(number_in("told-time"))};
  const Server& server = server_.emplace(url_, token_for(url_), patience_);
  api::Open::Reply reply =
      use_ == Use::kRejoin
          ? server.call(request)
          : greet(server, url_, index_->setting("uuid").value_or(""), position(), request);
  tell_of_broken_locks(reply.broken);
  learn_merging_id(reply);
  return greeting_.emplace(std::move(reply));
}

void WorkingCopy::learn_merging_id(const api::Open::Reply& reply) {
  if (Position at = position(); !at.merging_id && reply.merging_id) {
    at.merging_id = reply.merging_id;
    index_->set_position(at);
  }
}

void WorkingCopy::tell_of_broken_locks(const std::vector<api::BrokenLock>& broken) {
  for (const api::BrokenLock& lock : broken) {
    warn(fmt::format("{} broke your lock on {} {}{}{}", printable(lock.breaker),
                     quote(from_here(lock.path)), age(lock.time), lock.reason.empty() ? "" : ": ",
                     printable(lock.reason)));
  }
  if (!broken.empty()) {
    index_->set_setting("told", std::to_string(broken.back().number));
    index_->set_setting("told-time", std::to_string(broken.back().time));
  }
}

std::string WorkingCopy::path_of(const std::string& typed) const {
  if (typed.empty()) {
    throw Error(Code::kUsage, "a path is empty", "", "write . for the current folder");
  }
  // The working copy may be reached through a symlink, but none inside it is followed.
  const fs::path absolute = (here_ / typed).lexically_normal();
  std::optional<std::string> path = relative_to(absolute, root_);
  fs::path lead;
  for (auto part = absolute.begin(); !path && part != absolute.end(); ++part) {
    lead /= *part;
    std::error_code absent;
    if (const fs::path real = fs::canonical(lead, absent); !absent && relative_to(real, root_)) {
      path = relative_to((real / absolute.lexically_relative(lead)).lexically_normal(), root_);
    }
  }
  if (!path) {
    throw Error(Code::kInvalid, quote(typed) + " is outside the working copy",
                "its root is " + quote(root_.string()), "name a path below that");
  }
  if (path->empty()) {
    return "";
  }
  check_path(*path);

  // Of the spellings of an accent, prefer the one that is tracked.
  if (!is_ascii(*path)) {
    for (const std::string& spelling : {*path, composed(*path), decomposed(*path)}) {
      if (!index_->rows(PathSet({spelling})).empty()) {
        return spelling;
      }
    }
  }
  return *path;
}

std::vector<std::string> WorkingCopy::paths_of(const std::vector<std::string>& typed) const {
  std::vector<std::string> paths;
  paths.reserve(typed.size());
  for (const std::string& name : typed) {
    paths.push_back(path_of(name));
  }
  return paths;
}

std::string WorkingCopy::from_here(std::string_view path) const {
  if (here_ == root_) {
    return path.empty() ? "." : std::string(path);
  }
  return (root_ / path).lexically_relative(here_).string();
}

std::string WorkingCopy::shown(std::string_view path) const {
  return printable(from_here(path));
}

std::string WorkingCopy::pasteable(std::string_view path) const {
  const std::string relative = from_here(path);
  return shell_word(relative.starts_with('-') ? "./" + relative : relative);
}

void WorkingCopy::warn_once(const std::string& text) {
  if (warned_.insert(text).second) {
    warn(text);
  }
}

void WorkingCopy::trim_originals() {
  refill_originals(*this);
  originals_.trim([this] {
    std::vector<Entry> bases;
    for (const FileState& file : index_->rows(PathSet())) {
      if (file.row.base) {
        bases.push_back(*file.row.base);
      }
    }
    return bases;
  });
}

}  // namespace flr::client
