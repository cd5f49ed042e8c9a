// Taking, releasing and listing locks.
#include <fmt/core.h>

#include "flr-server/log.h"
#include "flr-server/service/limits.h"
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

// One item for each holder, since a folder may have thousands of locks.
void tell_holders(Store& store, const std::vector<api::LockInfo>& released,
                  const std::string& breaker, const std::string& reason) {
  std::map<std::string, std::vector<std::string>> paths_by_holder;
  for (const api::LockInfo& lock : released) {
    paths_by_holder[lock.user].push_back(lock.path);
  }
  for (const auto& [holder, paths] : paths_by_holder) {
    const std::string others =
        paths.size() == 1 ? "" : fmt::format(" (and {})", count_of(paths.size() - 1, "other lock"));
    store.inbox.add(holder, {.kind = api::InboxKind::kLockBroken,
                             .actor = breaker,
                             .path = paths.front(),
                             .text = std::string(trim(reason + others))});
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
  caller.collection().write_whole([&](Store& store) { take_locks(store, call, caller.name()); });
  caller.notify_of_events();
  if (call.force) {
    caller.audit(AuditEvent::kLockForced, paths);
  } else {
    log_event(
        LogEvent::kLock,
        {{"user", caller.name()}, {"collection", caller.envelope.collection}, {"paths", paths}});
  }
  return {};
}

api::Unlock::Reply unlock_files(const Caller& caller, api::Unlock& call) {
  check_page_size(call.paths.size(), "paths");
  check_reason(call.reason);
  caller.require_login();
  api::Unlock::Reply reply{caller.collection().write([&](Store& store) {
    std::vector<api::LockInfo> released = release_locks(store, call, caller.name(), caller.role);
    tell_holders(store, released, caller.name(), call.reason);
    return released;
  })};

  caller.notify_of_events();

  // One entry for each holder, since a folder may have thousands of locks.
  std::map<std::string, std::string> broken;
  for (const api::LockInfo& lock : reply.released) {
    if (lock.user != caller.name()) {
      broken[lock.user] += (broken[lock.user].empty() ? "" : ", ") + lock.path;
    }
  }
  for (const auto& [holder, paths] : broken) {
    const std::string why = call.reason.empty() ? "" : ": " + call.reason;
    caller.audit(AuditEvent::kLockBroken, fmt::format("{}, held by {}{}", paths, holder, why));
  }
  return reply;
}

api::ListLocks::Reply list_locks(const Caller& caller, api::ListLocks& call) {
  return caller.collection().read(
      [&](Store& store) { return store.locks.page(call, caller.name()); });
}

api::ListBrokenLocks::Reply list_broken_locks(const Caller& caller, api::ListBrokenLocks& call) {
  return {caller.collection().read(
      [&](Store& store) { return store.locks.undismissed(caller.name(), call.path); })};
}

api::Done dismiss_broken_locks(const Caller& caller, api::DismissBrokenLocks& call) {
  caller.require_login();
  caller.collection().write([&](Store& store) { store.locks.dismiss(caller.name(), call); });
  return {};
}

api::RuleFiles::Reply list_rule_files(const Caller& caller, api::RuleFiles& call) {
  check_page_size(call.view.size(), "folders");
  std::ranges::for_each(call.view, check_path);
  return caller.collection().read([&](Store& store) {
    // A working copy whose branch was deleted still needs some rules.
    const auto head =
        call.revision != 0 ? call.revision : store.refs.find(call.branch, RefKind::kBranch);
    api::RuleFiles::Reply reply{rule_files(
        store, head.value_or(store.refs.head(store.settings.default_branch())), call.view)};
    if (caller.envelope.client_level < api::kLevelWithAttributes) {
      require_rules_of_first_release(reply.files);
    }
    return reply;
  });
}

}  // namespace

void add_lock_methods(Service& service) {
  service.add(lock_files);
  service.add(unlock_files);
  service.add(list_locks);
  service.add(list_broken_locks);
  service.add(dismiss_broken_locks);
  service.add(list_rule_files);
}

}  // namespace flr::server
