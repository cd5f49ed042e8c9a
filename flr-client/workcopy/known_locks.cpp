#include "flr-client/workcopy/known_locks.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "flr-client/workcopy/identity.h"
#include "flr-client/workcopy/journal.h"
#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/scan.h"
#include "lib/base/text.h"
#include "lib/comments/settings.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"
#include "lib/os/disk_file.h"
#include "lib/remote/reading.h"
#include "lib/sqlite/database.h"

namespace flr::client {
namespace {

void take_rules(KnownLocks& known, std::vector<api::RuleFile> files) {
  known.rule_files = std::move(files);
  known.attributes = remote::attributes_of(known.rule_files);
}

void fetch_locks(WorkingCopy& copy, KnownLocks& known) {
  known.user = copy.handshake().user;
  known.by_path.clear();
  for (const api::LockInfo& lock : remote::all_locks(copy.server().session())) {
    known.by_path.emplace(lock.path, lock);
  }
  const auto names_a_copy = [](const auto& lock) { return !lock.second.copy.empty(); };
  known.copy = std::ranges::any_of(known.by_path, names_a_copy) ? Identity::of(copy.root()).id : "";
}

void fetch_rules(WorkingCopy& copy, KnownLocks& known) {
  const Position position = copy.position();
  api::RuleFiles request{position.branch, position.view.folders(true)};
  std::erase(request.view, "");
  take_rules(known, copy.server().call(request).files);
}

void save_known(Index& index, const KnownLocks& known) {
  std::vector<api::LockInfo> locks;
  locks.reserve(known.by_path.size());
  for (const auto& [path, lock] : known.by_path) {
    locks.push_back(lock);
  }
  sqlite::Transaction transaction(index.database());
  index.set_setting("user", known.user);
  index.set_setting("copy", known.copy);
  index.last_answers.set_locks(locks);
  index.last_answers.set_rule_files(known.rule_files);
  transaction.commit();
}

void set_permissions(WorkingCopy& copy, const KnownLocks& known,
                     const std::set<std::string>& paths) {
  std::vector<FileState> files;
  for (const std::string& path : paths) {
    if (copy.is_waiting(path)) {
      if (copy.disk().examine(staged_path(path))) {
        copy.disk().set_writable(staged_path(path), !known.lacks_lock(path));
      }
      continue;
    }
    FileState file = inspect(copy, path);
    if (file.row.present && file.has_file() && file.disk->mode != Mode::kSymlink &&
        file.disk->is_writable == known.lacks_lock(path)) {
      files.push_back(std::move(file));
    }
  }
  learn_contents(copy, files);
  std::erase_if(files, [](const FileState& file) {
    return file.disk->is_writable && file.content != file.row.base;
  });
  if (files.empty()) {
    return;
  }

  // Each file gets a new ctime. Noting that spares the next command from reading them all.
  std::int64_t newest = 0;
  for (FileState& file : files) {
    Stamp& stamp = file.disk->stamp;
    stamp.ctime = copy.disk().set_writable(file.path, !file.disk->is_writable).ctime;
    newest = std::max(newest, stamp.ctime);
  }
  if (copy.disk().clock_after(newest) > newest) {
    sqlite::Transaction transaction(copy.index().database());
    for (const FileState& file : files) {
      copy.index().put(file.path, file.with_seen(file.row));
    }
    transaction.commit();
  }
}

// Goes from `before` to `after`. `paths` are looked at whether or not that concerns them.
void change_known_locks(WorkingCopy& copy, const KnownLocks& before, const KnownLocks& after,
                        std::set<std::string> paths = {}) {
  const auto compare = [&](const std::string& path) {
    if (before.lacks_lock(path) != after.lacks_lock(path)) {
      paths.insert(path);
    }
  };
  if (before.rule_files != after.rule_files) {
    for (const FileState& file : copy.index().rows(PathSet())) {
      compare(file.path);
    }
  }
  for (const KnownLocks* known : {&before, &after}) {
    for (const auto& [path, lock] : known->by_path) {
      if (before.is_mine(path) != after.is_mine(path)) {
        compare(path);
      }
    }
  }

  for (const auto& [path, lock] : after.by_path) {
    if (before.is_mine(path) && !before.by_path.at(path).copy.empty() &&
        after.is_mine_elsewhere(path)) {
      copy.warn(fmt::format("your lock on {} is no longer here, but in {}", copy.quoted(path),
                            printable(lock.place)));
    }
  }

  const bool has_changed = before.user != after.user || before.copy != after.copy ||
                           before.by_path != after.by_path || before.rule_files != after.rule_files;
  if (!has_changed && paths.empty()) {
    return;
  }
  copy.write_if_alone([&] {
    // The files first, so that after a crash the next command still sees the difference.
    set_permissions(copy, after, paths);
    if (has_changed) {
      save_known(copy.index(), after);
    }
  });
}

}  // namespace

KnownLocks KnownLocks::load(Index& index) {
  KnownLocks known{.user = index.setting("user").value_or(""),
                   .copy = index.setting("copy").value_or("")};
  for (const api::LockInfo& lock : index.last_answers.locks()) {
    known.by_path.emplace(lock.path, lock);
  }
  take_rules(known, index.last_answers.rule_files());
  return known;
}

bool KnownLocks::is_mine(std::string_view path) const {
  const auto found = by_path.find(path);
  return found != by_path.end() && found->second.user == user && !is_mine_elsewhere(path);
}

bool KnownLocks::is_mine_elsewhere(std::string_view path) const {
  const auto found = by_path.find(path);
  return found != by_path.end() && !found->second.copy.empty() && found->second.copy != copy;
}

bool KnownLocks::lacks_lock(std::string_view path) const {
  return attributes.has(path, Attribute::kLock) && !is_mine(path);
}

KnownLocks refresh_locks(WorkingCopy& copy) {
  const KnownLocks before = KnownLocks::load(copy.index());
  KnownLocks after = before;
  fetch_locks(copy, after);
  change_known_locks(copy, before, after);
  return after;
}

void refresh_locks_and_rules(WorkingCopy& copy) {
  KnownLocks after;
  fetch_locks(copy, after);
  fetch_rules(copy, after);
  change_known_locks(copy, KnownLocks::load(copy.index()), after);
}

void note_committed(WorkingCopy& copy, std::span<const FileState> files, bool kept_locks) {
  const KnownLocks before = KnownLocks::load(copy.index());
  KnownLocks after = before;
  const auto holds_rules = [](const FileState& file) {
    return comments::holds_settings(file.path);
  };
  if (std::ranges::any_of(files, holds_rules)) {
    fetch_rules(copy, after);
  }

  // A new or edited file was writable even if its lock was lacking all along.
  std::set<std::string> guarded;
  for (const FileState& file : files) {
    if (!kept_locks && after.is_mine(file.path)) {
      after.by_path.erase(file.path);
    }
    if (after.lacks_lock(file.path)) {
      guarded.insert(file.path);
    }
  }
  const auto takes_lock_along = [&](const FileState& file) {
    return before.is_mine(file.row.moved_from);
  };
  const auto leaves_lock_behind = [&](const FileState& file) {
    return !file.row.present && after.is_mine(file.path);
  };
  if (std::ranges::any_of(files, takes_lock_along) ||
      std::ranges::any_of(files, leaves_lock_behind)) {
    fetch_locks(copy, after);
  }
  change_known_locks(copy, before, after, std::move(guarded));
}

}  // namespace flr::client
