#include "lib/api/access_calls.h"

#include "lib/base/text.h"

namespace flr::api {

Grant typed_grant(std::string user, std::string_view role, std::string folder, bool only) {
  if (only && folder.empty()) {
    throw Error(Code::kUsage, "the rule names no folder for them to see", "",
                "name one below the root, or give them a role in the whole collection");
  }
  const std::optional<Role> named = from_name<Role>(role);
  const bool fits = folder.empty() ? named != Role::kNone
                                   : named != Role::kAdmin && (!only || named != Role::kNone);
  if (!named || !fits) {
    throw Error(Code::kUsage, quote(role) + " is not a role there",
                only ? "the only folders that someone sees have read and write"
                     : "a collection has read, write and admin; a folder has read, write and none");
  }
  return {std::move(user), *named, std::move(folder), only};
}

std::string_view access_in_words(const FolderAccess& access) {
  if (access.role == Role::kNone) {
    return "sees nothing";
  }
  return access.role == Role::kRead ? "may read" : "may read and change";
}

}  // namespace flr::api
