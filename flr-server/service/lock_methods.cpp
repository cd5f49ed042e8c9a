// Taking, releasing and listing locks.
#include <fmt/core.h>

#include "flr-server/log.h"
#include "flr-server/service/service.h"
#include "flr-server/store/commit.h"
#include "flr-server/store/lock_rules.h"
#include "flr-server/store/rule_files.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::server {
namespace {

void check_reason(const std::string& reason) {
  constexpr std::size_t kMaxReasonBytes = 500;
  if (reason.size() > kMaxReasonBytes) {
    throw Error(Code::kTooLarge, "a reason holds at most 500 bytes", "", "shorten it");
  }
}

void check_copy(const api::Lock& call) {
  constexpr std::size_t kMaxCopyBytes = 64;
  if (call.copy.size() > kMaxCopyBytes || call.place.size() > api::kMaxPlaceBytes) {
    throw Error(Code::kTooLarge, "a working copy's id holds at most 64 bytes, and its place 1000",
                "", "shorten them");
  }
}

void check_may_release(const Caller& caller, const api::Unlock& call, const Lock& lock) {
  if (lock.user == caller.name()) {
    if (!call.force && !lock.is_held_by({caller.name(), call.copy})) {
      throw locked_elsewhere(lock, Reason::kUnlockingInOtherCopy);
    }
  } else if (!call.force || caller.role != api::Role::kAdmin) {
    throw Error(call.force ? Code::kForbidden : Code::kLocked, describe_lock(lock), "",
                {Reason::kUnlockingOthersLock, {lock.path}});
  }
}

api::Done lock_files(const Caller& caller, api::Lock& call) {
  check_page_size(call.files.size(), "files");
  check_reason(call.reason);
  check_copy(call);
  call.branch = branch_or_default(caller.collection(), call.branch);
  const WriteRules rules = caller.write_rules();
  std::string paths;
  for (const api::Claim& file : call.files) {
    check_path(file.path);
    rules.check(file.path);
    paths += (paths.empty() ? "" : ", ") + file.path;
  }
  caller.collection().write([&](Store& store) { take_locks(store, call, caller.name()); });
  caller.site.bell.ring();
  if (call.force) {
    caller.audit("lock-forced", paths);
  } else {
    log_event(
        "lock",
        {{"user", caller.name()}, {"collection", caller.envelope.collection}, {"paths", paths}});
  }
  return {};
}

api::Unlock::Reply unlock_files(const Caller& caller, api::Unlock& call) {
  check_page_size(call.paths.size(), "paths");
  check_reason(call.reason);
  caller.require_login();
  api::Unlock::Reply reply;
  caller.collection().write([&](Store& store) {
    for (const std::string& path : call.paths) {
      const std::optional<Lock> lock = store.locks.find(path);
      if (!lock) {
        continue;
      }
      check_may_release(caller, call, *lock);
      if (lock->user != caller.name()) {
        store.locks.note_broken(*lock, caller.name(), call.reason);
      }
      store.locks.remove(path);
      store.events.add({.kind = lock->user == caller.name() ? api::EventKind::kUnlock
                                                            : api::EventKind::kLockBroken,
                        .user = caller.name(),
                        .branch = lock->branch,
                        .path = path,
                        .text = call.reason});
      reply.released.push_back(lock->shown_to(caller.name()));
    }
  });

  caller.site.bell.ring();

  // One entry for each holder, since a folder may have thousands of locks.
  std::map<std::string, std::string> broken;
  for (const api::LockInfo& lock : reply.released) {
    if (lock.user != caller.name()) {
      broken[lock.user] += (broken[lock.user].empty() ? "" : ", ") + lock.path;
    }
  }
  for (const auto& [holder, paths] : broken) {
    const std::string why = call.reason.empty() ? "" : ": " + call.reason;
    caller.audit("lock-broken", fmt::format("{}, held by {}{}", paths, holder, why));
  }
  return reply;
}

api::ListLocks::Reply list_locks(const Caller& caller, api::ListLocks& call) {
  return caller.collection().read(
      [&](Store& store) { return store.locks.page(call, caller.name()); });
}

api::RuleFiles::Reply list_rule_files(const Caller& caller, api::RuleFiles& call) {
  check_page_size(call.view.size(), "folders");
  std::ranges::for_each(call.view, check_path);
  return caller.collection().read([&](Store& store) {
    // A working copy whose branch was deleted still needs some rules.
    const auto head =
        call.revision != 0 ? call.revision : store.refs.find(call.branch, RefKind::kBranch);
    return api::RuleFiles::Reply{rule_files(
        store, head.value_or(store.refs.head(store.settings.default_branch())), call.view)};
  });
}

}  // namespace

void add_lock_methods(Service& service) {
  service.add(lock_files);
  service.add(unlock_files);
  service.add(list_locks);
  service.add(list_rule_files);
}

}  // namespace flr::server
