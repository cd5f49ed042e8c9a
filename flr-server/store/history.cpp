#include "flr-server/store/history.h"

#include <fmt/core.h>
#include <algorithm>

#include "lib/base/text.h"

namespace flr::server {
namespace {

Signature signature_at(const sqlite::Rows& row, int column) {
  return {row.text(column), row.text(column + 1), row.integer(column + 2), row.text(column + 3)};
}

}  // namespace

std::pair<std::string, RefKind> split_ref_name(std::string_view full_name) {
  if (full_name.starts_with(api::kBranchPrefix)) {
    return {std::string(full_name.substr(api::kBranchPrefix.size())), RefKind::kBranch};
  }
  if (full_name.starts_with(api::kTagPrefix)) {
    return {std::string(full_name.substr(api::kTagPrefix.size())), RefKind::kTag};
  }
  return {std::string(full_name), RefKind::kOther};
}

std::string full_ref_name(std::string_view name, RefKind kind) {
  if (kind == RefKind::kOther) {
    return std::string(name);
  }
  return fmt::format("{}{}", kind == RefKind::kTag ? api::kTagPrefix : api::kBranchPrefix, name);
}

std::uint64_t History::count() {
  return database_.number("SELECT max(number) FROM revisions").value_or(0);
}

Error History::unknown_revision(std::string_view rev) {
  return {Code::kNotFound, "there is no revision " + quote(rev),
          fmt::format("the collection has {}, and no branch, tag or id of that name",
                      count_of(count(), "revision")),
          Details{Reason::kNoSuchRevision}};
}

api::Revision History::revision(std::uint64_t number) {
  if (number == 0) {
    return {};
  }
  auto row = database_.query(
      "SELECT id, message, branch, author, author_email, author_time, author_zone,"
      " committer, committer_email, committer_time, committer_zone, encoding"
      " FROM revisions WHERE number = ?",
      number);
  if (!row.next()) {
    throw unknown_revision(std::to_string(number));
  }
  api::Revision revision{.number = number,
                         .id = Id::from_bytes(row.view(0)),
                         .author = signature_at(row, 3),
                         .committer = signature_at(row, 7),
                         .message = row.text(1),
                         .branch = row.text(2)};
  if (!row.view(11).empty()) {
    for (std::string* text : {&revision.message, &revision.author.name, &revision.committer.name}) {
      *text = to_utf8(*text, row.text(11)).value_or(*text);
    }
  }
  auto parents =
      database_.query("SELECT parent FROM parents WHERE revision = ? ORDER BY position", number);
  while (parents.next()) {
    revision.parents.push_back(parents.number(0));
  }
  return revision;
}

RevisionContent History::content(std::uint64_t number) {
  RevisionContent content{.tree = tree(number)};
  for (const std::uint64_t parent : revision(number).parents) {
    content.parents.push_back(id(parent));
  }
  auto row = database_.query("SELECT * FROM revisions WHERE number = ?", number);
  row.next();
  content.author = signature_at(row, 3);
  content.committer = signature_at(row, 7);
  content.encoding = row.text(11);
  content.message = row.text(12);
  return content;
}

Id History::id(std::uint64_t number) {
  const auto id = database_.text("SELECT id FROM revisions WHERE number = ?", number);
  if (!id && number != 0) {
    throw unknown_revision(std::to_string(number));
  }
  return id ? Id::from_bytes(*id) : Id();
}

std::optional<std::uint64_t> History::number(const Id& id) {
  return database_.number("SELECT number FROM revisions WHERE id = ?", id);
}

Id History::tree(std::uint64_t number) {
  if (number == 0) {
    return {};
  }
  const auto tree = database_.text("SELECT tree FROM revisions WHERE number = ?", number);
  if (!tree) {
    throw unknown_revision(std::to_string(number));
  }
  return Id::from_bytes(*tree);
}

api::Revision History::summary(std::uint64_t number) {
  constexpr std::size_t kMaxSubjectBytes = 500;
  api::Revision brief = revision(number);
  brief.message.resize(std::min(first_line(brief.message).size(), kMaxSubjectBytes));
  return brief;
}

void History::require(const std::vector<std::uint64_t>& numbers) {
  if (!numbers.empty() && std::ranges::max(numbers) > count()) {
    throw unknown_revision(std::to_string(std::ranges::max(numbers)));
  }
}

Ancestry History::ancestry(const std::vector<std::uint64_t>& tips) {
  require(tips);
  return graph_.ancestry(database_, tips);
}

Ancestry History::first_parents(std::uint64_t number) {
  require({number});
  return graph_.first_parents(database_, number);
}

Mainline History::mainline(std::uint64_t number) {
  require({number});
  return graph_.mainline(database_, number);
}

std::vector<std::uint64_t> History::parents(std::uint64_t number) {
  require({number});
  return graph_.parents(database_, number);
}

std::vector<std::uint64_t> History::merge_bases(const std::vector<std::uint64_t>& mine,
                                                const std::vector<std::uint64_t>& theirs) {
  require(mine);
  require(theirs);
  return graph_.merge_bases(database_, mine, theirs);
}

std::vector<Branch> History::branches() {
  std::vector<Branch> all;
  auto rows =
      database_.query("SELECT name, revision, exempt FROM refs WHERE kind = ?", RefKind::kBranch);
  while (rows.next()) {
    all.push_back({rows.text(0), rows.number(1), rows.flag(2)});
  }
  return all;
}

std::optional<std::uint64_t> History::ref(std::string_view name, RefKind kind) {
  const auto revision =
      database_.number("SELECT revision FROM refs WHERE name = ? AND kind = ?", name, kind);
  if (!revision && kind == RefKind::kBranch && name == default_branch()) {
    return 0;
  }
  return revision;
}

std::uint64_t History::head(std::string_view branch) {
  const auto revision = ref(branch, RefKind::kBranch);
  if (!revision) {
    throw Error(Code::kNotFound, "there is no branch " + quote(branch), "",
                {Reason::kNoSuchBranch, {}, {std::string(branch)}});
  }
  return *revision;
}

std::optional<std::uint64_t> History::find_by_id(std::string_view prefix) {
  // A mistyped revision number should not hit an id by chance.
  const std::size_t min_digits = parse_number(prefix) ? 6 : 4;
  constexpr std::size_t kDigits = 64;
  if (prefix.size() < min_digits || prefix.size() > kDigits) {
    return std::nullopt;
  }
  const auto kind = static_cast<int>(ObjectKind::kRevision);
  const auto lowest = from_hex(fmt::format("{:02x}{:0<{}}", kind, prefix, kDigits));
  const auto highest = from_hex(fmt::format("{:02x}{:f<{}}", kind, prefix, kDigits));
  if (!lowest || !highest) {
    return std::nullopt;
  }
  auto rows = database_.query("SELECT number FROM revisions WHERE id BETWEEN ? AND ?",
                              sqlite::Blob{*lowest}, sqlite::Blob{*highest});
  if (!rows.next()) {
    return std::nullopt;
  }
  const std::uint64_t number = rows.number(0);
  if (rows.next()) {
    throw Error(Code::kInvalid, "more than one revision's id starts with " + quote(prefix), "",
                "give more of the id, or the revision's number");
  }
  return number;
}

std::optional<std::pair<std::string, RefKind>> History::find_ref(std::string_view rev) {
  // A branch or tag may itself be called "refs/tags/x", and then it wins.
  for (const RefKind kind : {RefKind::kBranch, RefKind::kTag}) {
    if (ref(rev, kind)) {
      return std::pair(std::string(rev), kind);
    }
  }
  const auto [name, kind] = split_ref_name(rev);
  return ref(name, kind) ? std::optional(std::pair(name, kind)) : std::nullopt;
}

std::string History::unambiguous_name(const std::string& name, RefKind kind) {
  // A number that is too high for a revision today will be one later.
  for (const std::string& rev : {name, full_ref_name(name, kind)}) {
    if (!parse_number(rev) && find_ref(rev) == std::pair(name, kind)) {
      return rev;
    }
  }
  return std::to_string(ref(name, kind).value());
}

api::Resolve::Reply History::resolve_branch(std::string_view name) {
  const std::string branch = name.empty() ? default_branch() : std::string(name);
  return {revision(head(branch)), true, branch};
}

api::Resolve::Reply History::resolve(std::string_view rev) {
  if (rev.empty()) {
    return resolve_branch(rev);
  }
  std::optional<std::uint64_t> number = parse_number(rev);
  if (!number || *number > count()) {
    const auto found = find_ref(rev);
    if (found && found->second == RefKind::kBranch) {
      return resolve_branch(found->first);
    }
    number = found ? ref(found->first, found->second) : std::nullopt;
  }
  number = number ? number : find_by_id(rev);
  if (!number) {
    throw unknown_revision(rev);
  }
  api::Resolve::Reply reply{revision(*number)};
  const std::string& own = reply.revision.branch;
  reply.branch = ref(own, RefKind::kBranch) ? own : default_branch();
  return reply;
}

std::uint64_t History::add(const RevisionContent& content,
                           const std::vector<std::uint64_t>& parents, std::string_view branch,
                           std::string_view account) {
  const Id id = content.id();
  if (const auto existing = this->number(id)) {
    return *existing;
  }
  const Signature& author = content.author;
  const Signature& committer = content.committer;
  database_.run("INSERT INTO revisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", id,
                content.tree, author.name, author.email, author.time, author.zone, committer.name,
                committer.email, committer.time, committer.zone, content.encoding, content.message,
                branch, account);
  const std::uint64_t number = database_.last_row();
  for (std::size_t position = 0; position < parents.size(); ++position) {
    database_.run("INSERT INTO parents VALUES (?, ?, ?)", number, position, parents[position]);
  }
  return number;
}

void History::set_ref(std::string_view name, RefKind kind, std::uint64_t revision) {
  database_.run(
      "INSERT INTO refs(name, kind, revision) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET "
      "revision = ?3",
      name, kind, revision);
}

std::string History::default_branch() {
  return database_.text("SELECT value FROM settings WHERE name = 'default-branch'")
      .value_or(std::string(api::kDefaultBranch));
}

void History::set_default_branch(std::string_view name) {
  database_.run("INSERT OR REPLACE INTO settings VALUES ('default-branch', ?)", name);
}

std::vector<api::Annotation> History::annotations(std::string_view tag) {
  std::vector<api::Annotation> all;
  auto rows = database_.query("SELECT * FROM annotations WHERE tag = ? ORDER BY position", tag);
  while (rows.next()) {
    all.push_back({rows.text(2), rows.text(3), rows.text(4)});
  }
  return all;
}

void History::set_annotations(std::string_view tag,
                              const std::vector<api::Annotation>& annotations) {
  database_.run("DELETE FROM annotations WHERE tag = ?", tag);
  for (std::size_t position = 0; const auto& [name, tagger, message] : annotations) {
    database_.run("INSERT INTO annotations VALUES (?, ?, ?, ?, ?)", tag, position++, name, tagger,
                  message);
  }
}

}  // namespace flr::server
