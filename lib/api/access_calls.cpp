#include "lib/api/access_calls.h"

#include "lib/base/text.h"

namespace flr::api {

Role role_to_grant(std::string_view name, std::string_view folder) {
  const Role role = from_name<Role>(name).value_or(Role::kNone);
  if (role == Role::kNone || (role == Role::kAdmin && !folder.empty())) {
    throw Error(Code::kUsage, quote(name) + " is not a role there",
                "a collection has read, write and admin; a folder has read and write");
  }
  return role;
}

}  // namespace flr::api
