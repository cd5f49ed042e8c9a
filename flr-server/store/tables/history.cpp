#include "flr-server/store/tables/history.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-server/store/sight_memory.h"
#include "lib/base/text.h"
#include "lib/os/charset.h"

namespace flr::server {

std::uint64_t History::count() {
  return database_.number("SELECT max(number) FROM revisions").value_or(0);
}

Error History::unknown_revision(std::string_view rev) {
  return {Code::kNotFound, "there is no revision " + quote(rev),
          fmt::format("the collection has {}, and no branch, tag or id of that name",
                      count_of(count(), "revision")),
          Details{Reason::kNoSuchRevision}};
}

History::StoredRevision History::read_stored(std::uint64_t number) {
  using Text = std::string;
  auto row = database_.select_one<Id, Text, Text, Text, Text, Text, std::int64_t, Text, Text, Text,
                                  std::int64_t, Text>(
      "SELECT id, message, branch, encoding, author, author_email, author_time, author_zone,"
      " committer, committer_email, committer_time, committer_zone FROM revisions WHERE number = ?",
      number);
  if (!row) {
    throw unknown_revision(std::to_string(number));
  }
  StoredRevision stored{.revision = {.number = number}};
  api::Revision& revision = stored.revision;
  Signature& author = revision.author;
  Signature& committer = revision.committer;
  std::tie(revision.id, revision.message, revision.branch, stored.encoding, author.name,
           author.email, author.time, author.zone, committer.name, committer.email, committer.time,
           committer.zone) = std::move(*row);

  auto parents = database_.select<std::uint64_t>(
      "SELECT parent FROM parents WHERE revision = ? ORDER BY position", number);
  revision.parents = parents.all();
  return stored;
}

std::uint64_t History::stand_in(std::uint64_t number) {
  if (lens_ == nullptr) {
    return number;
  }
  std::vector<std::uint64_t> passed;
  while (number != 0) {
    if (const std::optional<std::uint64_t> known = lens_->memory().stand_in(number)) {
      number = *known;
      break;
    }
    const Id visible = lens_->visible_root(trees_, stored_tree(number));
    const std::vector<std::uint64_t> all_parents = parents(number);
    const std::uint64_t parent = all_parents.empty() ? 0 : all_parents[0];
    passed.push_back(number);
    if (visible != lens_->visible_root(trees_, stored_tree(parent))) {
      break;
    }
    number = parent;
  }
  lens_->memory().set_stand_in(passed, number);
  return number;
}

std::vector<std::uint64_t> History::visible_parents(std::vector<std::uint64_t> parents) {
  if (lens_ == nullptr) {
    return parents;
  }
  std::vector<std::uint64_t> visible;
  for (const std::uint64_t parent : parents) {
    const std::uint64_t shown = stand_in(parent);
    if (shown != 0 && std::ranges::count(visible, shown) == 0) {
      visible.push_back(shown);
    }
  }
  return visible;
}

api::Revision History::revision(std::uint64_t number) {
  const std::uint64_t shown = stand_in(number);
  if (shown == 0) {
    return {.number = number,
            .id = id(number),
            .last_visible = number == 0 ? std::nullopt : std::optional(shown)};
  }
  StoredRevision stored = read_stored(shown);
  api::Revision& revision = stored.revision;
  if (shown != number) {
    revision.number = number;
    revision.id = id(number);
    revision.last_visible = shown;
  }
  revision.parents = visible_parents(std::move(revision.parents));
  if (!stored.encoding.empty()) {
    for (std::string* text : {&revision.message, &revision.author.name, &revision.committer.name}) {
      *text = to_utf8(*text, stored.encoding).value_or(*text);
    }
  }
  return std::move(revision);
}

RevisionContent History::content(std::uint64_t number) {
  RevisionContent content{.tree = tree(number)};
  StoredRevision stored = read_stored(number);
  for (const std::uint64_t parent : visible_parents(stored.revision.parents)) {
    content.parents.push_back(id(parent));
  }
  content.author = std::move(stored.revision.author);
  content.committer = std::move(stored.revision.committer);
  content.encoding = std::move(stored.encoding);
  content.message = std::move(stored.revision.message);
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

std::string History::account(std::uint64_t number) {
  return database_.text("SELECT account FROM revisions WHERE number = ?", number).value();
}

Id History::tree(std::uint64_t number) {
  return lens_ == nullptr ? stored_tree(number) : lens_->open_root(trees_, stored_tree(number));
}

Id History::stored_tree(std::uint64_t number) {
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

void History::load_graph(const std::vector<std::uint64_t>& numbers) {
  if (numbers.empty()) {
    return;
  }
  const std::uint64_t newest = std::ranges::max(numbers);
  if (newest > count()) {
    throw unknown_revision(std::to_string(newest));
  }
  graph_.load_up_to(newest, [this](std::uint64_t first, std::uint64_t last) {
    auto rows = database_.select<std::uint64_t, std::uint64_t>(
        "SELECT revision, parent FROM parents WHERE revision BETWEEN ? AND ?"
        " ORDER BY revision, position",
        first, last);
    return rows.all();
  });
}

Ancestry History::ancestry(const std::vector<std::uint64_t>& tips) {
  load_graph(tips);
  return graph_.ancestry(tips);
}

Ancestry History::first_parents(std::uint64_t number) {
  load_graph({number});
  return graph_.first_parents(number);
}

Mainline History::mainline(std::uint64_t number) {
  load_graph({number});
  return graph_.mainline(number);
}

std::vector<std::uint64_t> History::parents(std::uint64_t number) {
  load_graph({number});
  return graph_.parents(number);
}

std::vector<std::uint64_t> History::merge_bases(const std::vector<std::uint64_t>& mine,
                                                const std::vector<std::uint64_t>& theirs) {
  load_graph(mine);
  load_graph(theirs);
  return graph_.merge_bases(mine, theirs);
}

sqlite::TypedRows<std::uint64_t, std::uint64_t> History::merges_between(std::uint64_t first,
                                                                        std::uint64_t last) {
  return database_.select<std::uint64_t, std::uint64_t>(
      "SELECT revision, parent FROM parents WHERE revision BETWEEN ? AND ? AND position > 0"
      " ORDER BY revision DESC",
      first, last);
}

std::optional<std::uint64_t> History::find_by_id_prefix(std::string_view prefix) {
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
  auto rows =
      database_.select<std::uint64_t>("SELECT number FROM revisions WHERE id BETWEEN ? AND ?",
                                      sqlite::Blob{*lowest}, sqlite::Blob{*highest});
  const std::optional<std::uint64_t> number = rows.next();
  if (number && rows.next()) {
    throw Error(Code::kInvalid, "more than one revision's id starts with " + quote(prefix), "",
                "give more of the id, or the revision's number");
  }
  return number;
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
  database_.run(
      "INSERT INTO revisions(id, tree, author, author_email, author_time, author_zone, committer,"
      " committer_email, committer_time, committer_zone, encoding, message, branch, account)"
      " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      id, content.tree, author.name, author.email, author.time, author.zone, committer.name,
      committer.email, committer.time, committer.zone, content.encoding, content.message, branch,
      account);
  const std::uint64_t number = database_.last_row();
  for (std::size_t position = 0; position < parents.size(); ++position) {
    database_.run("INSERT INTO parents(revision, position, parent) VALUES (?, ?, ?)", number,
                  position, parents[position]);
  }
  return number;
}

}  // namespace flr::server
