// Works out what one user may do in one collection, from the rules that apply to them.
// docs/access.md states the same for admins. No I/O.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "flr-server/accounts/sight.h"
#include "lib/api/access_calls.h"

namespace flr::server {

// Whom a rule is for: a user's number, the negative of a group's, or kForEveryone.
using Grantee = std::int64_t;
inline constexpr Grantee kForEveryone = 0;

struct AccessRule {
  Grantee grantee = kForEveryone;
  std::string folder;  // In NFC. Empty for the whole collection.
  api::Role role = api::Role::kNone;
  // It is an `only` rule or, with the role none, it hides the folder. A user's rule that hides the
  // root means that roles in the whole collection do not count for them.
  bool limits_sight = false;
};

// Where one user may write in one collection. The rule of the deepest enclosing folder decides.
class WriteRules {
 public:
  // `by_folder` must have the root, "". `sight` only words the refusals.
  explicit WriteRules(FolderFlags by_folder, std::shared_ptr<const Sight> sight = nullptr)
      : by_folder_(std::move(by_folder)), sight_(std::move(sight)) {}

  [[nodiscard]] bool allow(std::string_view path) const;
  // Whether there is any folder in which they may write.
  [[nodiscard]] bool allow_anything() const;
  // Throws kForbidden unless they may write to `path`.
  void check(std::string_view path) const;

 private:
  FolderFlags by_folder_;
  std::shared_ptr<const Sight> sight_;
};

// Throws kForbidden if `sight` is set and hides the path, whether or not that exists.
void require_visible(const Sight* sight, std::string_view path);

struct UserAccess {
  // Someone who sees only some folders is a reader, who may write where `writes` says so.
  api::Role role = api::Role::kNone;
  std::shared_ptr<const Sight> sight;  // Null if nothing is hidden from them.
  WriteRules writes{{{"", false}}};
  std::vector<api::FolderAccess> folders;  // The same for people to read.
};

// `rules` are the user's own, their groups', and those for everyone.
UserAccess decide_access(std::span<const AccessRule> rules);

}  // namespace flr::server
