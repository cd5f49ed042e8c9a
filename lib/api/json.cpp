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

nymph::Struct json_of(const Error& error) {
  const nymph::Struct details{{"code", code_name(error.code())},
                              {"message", error.what()},
                              {"cause", error.cause()},
                              {"hint", error.hint()}};
  return {{"error", details}};
}

}  // namespace flr::api
