#include "flr-server/accounts/login_limit.h"

#include <array>

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/id.h"

namespace flr::server {
namespace {

// Names match as they do in accounts.db. The hash bounds what a long one costs to remember.
std::string name_key(const std::string& user) {
  return sha256(ascii_lower(composed(user)));
}

// The three counts that an attempt adds to. The first has the strict limit.
std::array<std::pair<std::string, std::string>, 3> keys_of(const std::string& user,
                                                           const std::string& address) {
  return {{{name_key(user), address}, {name_key(user), ""}, {"", address}}};
}

}  // namespace

void LoginLimit::begin_attempt(const std::string& user, const std::string& address) {
  constexpr std::uint64_t kWiderLimitFactor = 10;
  const auto keys = keys_of(user, address);
  const Clock::time_point now = Clock::now();
  const std::lock_guard lock(mutex_);
  std::erase_if(failures_,
                [&](const auto& item) { return now - item.second.last >= policy_.lockout; });

  for (const Key& key : keys) {
    const auto found = failures_.find(key);
    const std::uint64_t allowed = policy_.attempts * (key == keys[0] ? 1 : kWiderLimitFactor);
    if (found != failures_.end() && found->second.count >= allowed) {
      const auto left =
          std::chrono::ceil<std::chrono::seconds>(found->second.last + policy_.lockout - now);
      throw Error(Code::kRateLimited, "cannot log in", "too many logins have failed",
                  "try again in " + count_of(left.count(), "second"));
    }
  }
  for (const Key& key : keys) {
    Failures& failures = failures_[key];
    failures = {.count = failures.count + 1, .last = now, .previous = failures.last};
  }
}

void LoginLimit::cancel_attempt(const std::string& user, const std::string& address,
                                bool was_right) {
  const auto keys = keys_of(user, address);
  const std::lock_guard lock(mutex_);
  for (const Key& key : keys) {
    const auto found = failures_.find(key);
    if (found != failures_.end() && (--found->second.count == 0 || (was_right && key == keys[0]))) {
      failures_.erase(found);
    } else if (found != failures_.end()) {
      found->second.last = found->second.previous;
    }
  }
}

void LoginLimit::forget(const std::string& user) {
  const std::string name = name_key(user);
  const std::lock_guard lock(mutex_);
  std::erase_if(failures_, [&](const auto& item) { return item.first.first == name; });
}

}  // namespace flr::server
