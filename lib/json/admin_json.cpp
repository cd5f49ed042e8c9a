// The JSON of what admins manage: rights, groups and collections.
#include "lib/json/json.h"

namespace flr {

nymph::Struct json_of(const api::Grant& grant) {
  nymph::Struct json{
      {"user", grant.user}, {"role", name_of(grant.role)}, {"folder", text_or_null(grant.folder)}};
  if (grant.only) {
    json.set("only", true);
  }
  return json;
}

nymph::Struct json_of(const api::FolderAccess& folder) {
  return {{"folder", text_or_null(folder.folder)}, {"role", name_of(folder.role)}};
}

nymph::Struct json_of(const api::ExplainAccess::Reply& access) {
  return {{"user", access.user},
          {"role", name_of(access.role)},
          {"disabled", access.disabled},
          {"groups", nymph::Array(access.groups.begin(), access.groups.end())},
          {"folders", json_of(access.folders)}};
}

nymph::Struct json_of(const api::GroupMember& member) {
  return {{"name", member.name}, {"from_directory", member.from_directory}};
}

nymph::Struct json_of(const api::Group& group) {
  return {{"name", group.name}, {"members", json_of(group.members)}};
}

}  // namespace flr
