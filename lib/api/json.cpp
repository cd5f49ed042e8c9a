#include "lib/api/json.h"

#include "lib/base/clock.h"
#include "lib/content/patch.h"

namespace flr::api {

Value text_or_null(const std::string& text) {
  return text.empty() ? Value() : Value(text);
}

nymph::Struct json_of(const CollectionInfo& collection) {
  return {{"name", collection.name},
          {"public", collection.is_public},
          {"role", collection.role},
          {"revisions", collection.revisions},
          {"changed", collection.revisions > 0 ? Value(rfc3339(collection.changed)) : Value()}};
}

nymph::Struct json_of(const Revision& revision) {
  return {{"revision", revision.number},
          {"id", revision.id.hex()},
          {"parents", nymph::Array(revision.parents.begin(), revision.parents.end())},
          {"author", revision.author.name},
          {"time", rfc3339(revision.author.time)},
          {"message", revision.message},
          {"branch", revision.branch}};
}

nymph::Struct json_of(const Change& change) {
  return {{"path", change.path},
          {"state", change_state(change)},
          {"from", text_or_null(change.from)},
          {"old_size", change.before ? Value(change.before->size) : Value()},
          {"size", change.after ? Value(change.after->size) : Value()}};
}

nymph::Struct json_of(const LockInfo& lock) {
  return {{"path", lock.path},
          {"user", lock.user},
          {"branch", lock.branch},
          {"reason", text_or_null(lock.reason)},
          {"time", rfc3339(lock.created)}};
}

nymph::Struct json_of(const RefInfo& ref) {
  return {{"name", ref.name}, {"revision", ref.revision.number}, {"exempt", ref.exempt}};
}

nymph::Struct json_of(const ShelfInfo& shelf) {
  return {{"name", shelf.name},       {"user", shelf.user},
          {"branch", shelf.branch},   {"revision", shelf.revision},
          {"message", shelf.message}, {"time", rfc3339(shelf.created)},
          {"files", shelf.files}};
}

nymph::Struct json_of(const Grant& grant) {
  return {{"user", grant.user}, {"role", grant.role}, {"folder", text_or_null(grant.folder)}};
}

nymph::Struct json_of(const UserInfo& user) {
  return {{"name", user.name}, {"admin", user.admin}, {"disabled", user.disabled}};
}

nymph::Struct json_of(const TokenInfo& token) {
  return {{"number", token.number},
          {"user", token.user},
          {"label", token.label},
          {"created", rfc3339(token.created)},
          {"expires", token.expires != 0 ? Value(rfc3339(token.expires)) : Value()}};
}

nymph::Struct json_of(const AuditEntry& entry) {
  return {{"time", rfc3339(entry.time)},
          {"user", text_or_null(entry.user)},
          {"address", entry.address},
          {"event", entry.event},
          {"collection", text_or_null(entry.collection)},
          {"detail", entry.detail}};
}

nymph::Struct json_of(const Error& error) {
  const nymph::Struct details{{"code", code_name(error.code())},
                              {"message", error.what()},
                              {"cause", error.cause()},
                              {"hint", error.hint()}};
  return {{"error", details}};
}

}  // namespace flr::api
