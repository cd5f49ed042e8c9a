// Slows the guessing of passwords. Threads: any.
//
// Failures count for a name at one address, so that a stranger cannot shut a user out from afar.
// Ten times as many are allowed for one name from everywhere, and for one address with any names.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace flr::server {

struct LoginPolicy {
  std::uint64_t attempts = 5;
  std::chrono::seconds lockout = std::chrono::minutes(5);
};

class LoginLimit {
 public:
  explicit LoginLimit(const LoginPolicy& policy) : policy_(policy) {}

  // Counts a failure in progress, so that guesses made at once count too. Throws kRateLimited.
  void begin_attempt(const std::string& user, const std::string& address);

  // Takes that back. If the password was right, earlier failures of the pair are forgotten too.
  void cancel_attempt(const std::string& user, const std::string& address, bool was_right);

  // After an admin has set a new password.
  void forget(const std::string& user);

 private:
  using Clock = std::chrono::steady_clock;
  using Key = std::pair<std::string, std::string>;  // Name and address; empty for any.
  struct Failures {
    std::uint64_t count = 0;
    Clock::time_point last;
    Clock::time_point previous;  // For when the last is taken back.
  };

  const LoginPolicy policy_;
  std::mutex mutex_;
  std::map<Key, Failures> failures_;
};

}  // namespace flr::server
