// Slows the guessing of passwords, by refusing logins for a while after too many have failed.
//
// The limit applies to one user name from one address, so that a stranger elsewhere cannot lock a
// user out. Ten times that limit applies to one name from all addresses, and to one address with
// all names. The counts are kept only in memory. Threads: any.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace flr::server {

struct LoginPolicy {
  std::uint64_t attempts = 5;  // Failures that are allowed for one name from one address.
  std::chrono::seconds lockout = std::chrono::minutes(5);  // Counted from the last failure.
};

class LoginLimit {
 public:
  explicit LoginLimit(const LoginPolicy& policy) : policy_(policy) {}

  // Call this before checking a password. It counts the attempt as a failure at once, so that
  // guesses made in parallel count too. Throws kRateLimited if a limit has been reached.
  void begin_attempt(const std::string& user, const std::string& address);

  // Undoes begin_attempt(), because the password was right or could not be checked. If it was
  // right, the earlier failures of this name from this address are forgotten too.
  void cancel_attempt(const std::string& user, const std::string& address, bool was_right);

  // Forgets all failures of this name. Call it when the user gets a new password.
  void forget(const std::string& user);

 private:
  using Clock = std::chrono::steady_clock;
  // A hash of the user name, and an address. An empty part stands for all names or all addresses.
  using Key = std::pair<std::string, std::string>;
  struct Failures {
    std::uint64_t count = 0;
    Clock::time_point last;
    Clock::time_point previous;  // Becomes `last` again if the last attempt is cancelled.
  };

  const LoginPolicy policy_;
  std::mutex mutex_;
  std::map<Key, Failures> failures_;
};

}  // namespace flr::server
