#include "lib/json/json.h"

#include "lib/base/text.h"
#include "lib/content/patch.h"
#include "lib/os/clock.h"

namespace flr {

namespace {

// In percent of the picture's width and height.
nymph::Value spot_json(const std::optional<api::Spot>& spot) {
  return spot ? nymph::Value(nymph::Struct{{"x", spot->x}, {"y", spot->y}}) : nymph::Value();
}

}  // namespace

nymph::Value text_or_null(const std::string& text) {
  return text.empty() ? nymph::Value() : nymph::Value(text);
}

nymph::Value number_or_null(std::uint64_t number) {
  return number == 0 ? nymph::Value() : nymph::Value(number);
}

nymph::Struct json_of(const api::CollectionInfo& collection) {
  return {{"name", collection.name},
          {"public", collection.is_public},
          {"role", name_of(collection.role)},
          {"archived", collection.is_archived},
          {"revisions", collection.revisions},
          {"changed",
           collection.revisions > 0 ? nymph::Value(rfc3339(collection.changed)) : nymph::Value()}};
}

nymph::Struct json_of(const api::Revision& revision) {
  return {{"revision", revision.number},
          {"id", revision.id.hex()},
          {"parents", nymph::Array(revision.parents.begin(), revision.parents.end())},
          {"author", revision.author.name},
          {"time", rfc3339(revision.author.time)},
          {"message", revision.message},
          {"branch", revision.branch},
          {"review", number_or_null(revision.review)},
          {"checks", json_of(revision.checks)}};
}

nymph::Struct json_of(const api::Check& check) {
  return {{"name", check.name},
          {"state", name_of(check.state)},
          {"link", text_or_null(check.link)},
          {"user", check.user},
          {"time", rfc3339(check.time)}};
}

nymph::Struct json_of(const Change& change) {
  return {{"path", change.path},
          {"state", name_of(change_state(change))},
          {"from", text_or_null(change.from)},
          {"old_size", change.before ? nymph::Value(change.before->size) : nymph::Value()},
          {"size", change.after ? nymph::Value(change.after->size) : nymph::Value()}};
}

nymph::Struct json_of(const api::LockInfo& lock) {
  return {{"path", lock.path},
          {"user", lock.user},
          {"branch", lock.branch},
          {"reason", text_or_null(lock.reason)},
          {"time", rfc3339(lock.created)},
          {"place", text_or_null(lock.place)}};
}

nymph::Struct json_of(const api::RefInfo& ref) {
  return {{"name", ref.name},
          {"revision", ref.revision.number},
          {"exempt", ref.exempt},
          {"default", ref.is_default},
          {"rev", ref.rev}};
}

nymph::Struct json_of(const api::ShelfInfo& shelf) {
  return {{"name", shelf.name},       {"user", shelf.user},
          {"branch", shelf.branch},   {"revision", shelf.revision},
          {"message", shelf.message}, {"time", rfc3339(shelf.created)},
          {"files", shelf.files}};
}

nymph::Struct json_of(const api::UserInfo& user) {
  return {{"name", user.name},
          {"admin", user.admin},
          {"disabled", user.disabled},
          {"from_directory", user.from_directory},
          {"full_name", text_or_null(user.full_name)},
          {"email", text_or_null(user.email)}};
}

nymph::Struct json_of(const api::TokenInfo& token) {
  return {{"number", token.number},
          {"user", token.user},
          {"label", token.label},
          {"collection", text_or_null(token.limit.collection)},
          {"role", token.limit.role ? name_of(*token.limit.role) : nymph::Value()},
          {"created", rfc3339(token.created)},
          {"expires", token.expires != 0 ? nymph::Value(rfc3339(token.expires)) : nymph::Value()}};
}

nymph::Struct json_of(const api::AuditEntry& entry) {
  return {{"time", rfc3339(entry.time)},
          {"user", text_or_null(entry.user)},
          {"address", entry.address},
          {"event", entry.event},
          {"collection", text_or_null(entry.collection)},
          {"detail", entry.detail}};
}

nymph::Struct json_of(const Error& error) {
  const auto& [reason, paths, names] = error.details();
  const nymph::Struct details{
      {"code", name_of(error.code())},
      {"message", error.what()},
      {"cause", error.cause()},
      {"hint", error.hint()},
      {"reason", reason == Reason::kNone ? nymph::Value() : name_of(reason)},
      {"paths", nymph::Array(paths.begin(), paths.end())}};
  return {{"error", details}};
}

nymph::Struct json_of(const FileDiff& diff) {
  nymph::Array lines;
  for (const Hunk& hunk : diff.hunks) {
    for (const DiffLine& line : hunk.lines) {
      if (line.sign != ' ') {
        lines.emplace_back(nymph::Struct{{"sign", std::string(1, line.sign)},
                                         {"line", std::max(line.old_number, line.new_number)},
                                         {"text", first_line(line.text)}});
      }
    }
  }
  nymph::Struct json = json_of(diff.change);
  json.set("lines", std::move(lines));
  if (diff.has_too_many_lines) {
    json.set("too_many_lines", true);
  }
  return json;
}

nymph::Struct json_of(const api::GrepMatch& match) {
  return {{"path", match.path}, {"line", match.line}, {"text", match.text}};
}

nymph::Struct json_of(const api::FolderChange& folder) {
  return {{"path", folder.path},
          {"state", name_of(folder.is_added ? ChangeState::kAdded : ChangeState::kDeleted)}};
}

nymph::Struct json_of(const api::Item& item) {
  nymph::Struct json{{"path", item.name},
                     {"type", mode_name(item.entry.mode)},
                     {"size", item.entry.size},
                     {"id", item.entry.id.hex()}};
  if (item.changed) {
    json.set("changed", item.changed->number);
  }
  return json;
}

nymph::Struct json_of(const remote::BlamedLine& line) {
  const api::Revision* revision = line.revision;
  nymph::Struct json{
      {"line", line.number},
      {"text", line.text},
      {"revision", revision != nullptr ? nymph::Value(revision->number) : nymph::Value()},
      {"author", revision != nullptr ? nymph::Value(revision->author.name) : nymph::Value()},
      {"time",
       revision != nullptr ? nymph::Value(rfc3339(revision->author.time)) : nymph::Value()}};
  if (line.may_be_older) {
    json.set("may_be_older", true);
  }
  return json;
}

void write_json(const remote::Blame& blame, const std::function<void(std::string_view)>& write) {
  write("[");
  blame.for_each_line([&](const remote::BlamedLine& line) {
    write((line.number == 1 ? "" : ",") + to_json(json_of(line)));
  });
  write("]\n");
}

nymph::Struct json_of(const api::Discussion& discussion) {
  nymph::Array posts;
  for (const api::Post& post : discussion.posts) {
    posts.emplace_back(
        nymph::Struct{{"user", post.user}, {"time", rfc3339(post.time)}, {"text", post.text}});
  }
  return {{"number", discussion.number},
          {"revision", discussion.revision},
          {"path", discussion.path},
          {"line", number_or_null(discussion.line)},
          {"review", number_or_null(discussion.review)},
          {"spot", spot_json(discussion.spot)},
          {"outdated", discussion.is_outdated},
          {"old", discussion.on_old_side},
          {"resolved_by", text_or_null(discussion.resolver)},
          {"posts", std::move(posts)}};
}

nymph::Struct json_of(const api::ListAccess::Reply& access) {
  return {{"public", access.is_public}, {"roles", json_of(access.grants)}};
}

nymph::Struct json_of(const std::string& collection, const api::Event& event) {
  return {{"collection", collection},
          {"number", event.number},
          {"event", name_of(event.kind)},
          {"time", rfc3339(event.time)},
          {"user", event.user},
          {"branch", text_or_null(event.branch)},
          {"revision", number_or_null(event.revision)},
          {"path", text_or_null(event.path)},
          {"text", event.text},
          {"note", text_or_null(event.note)},
          {"tag", text_or_null(event.tag)},
          {"line", number_or_null(event.line)},
          {"review", number_or_null(event.review)},
          {"check", text_or_null(event.check)}};
}

}  // namespace flr
