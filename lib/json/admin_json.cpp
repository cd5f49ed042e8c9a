// The JSON of what admins manage: rights, groups and collections.
#include "lib/json/json.h"
#include "lib/os/clock.h"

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

nymph::Struct json_of(const api::Invite::Reply& invitation) {
  return {{"code", invitation.code},
          {"link", text_or_null(invitation.link)},
          {"expires", rfc3339(invitation.expires)}};
}

nymph::Struct json_of(const api::CollectionState& state) {
  return {{"name", state.name},
          {"archived", state.is_archived},
          {"restorable_until", text_or_null(state.erase_at == 0 ? "" : rfc3339(state.erase_at))},
          {"stored_size", state.stored_bytes},
          {"quota", number_or_null(state.quota)}};
}

nymph::Struct json_of(const api::PathUsage& usage) {
  return {{"path", usage.path},
          {"folder", usage.is_folder},
          {"stored_size", usage.stored_bytes},
          {"versions", usage.versions},
          {"size", usage.size}};
}

nymph::Struct json_of(const api::MeasureUsage::Reply& usage) {
  return {{"complete", usage.counted == usage.revisions},
          {"collection", json_of(usage.collection)},
          {"total", json_of(usage.total)},
          {"items", json_of(usage.items)},
          {"largest", json_of(usage.largest)}};
}

}  // namespace flr
