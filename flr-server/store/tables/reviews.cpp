#include "flr-server/store/tables/reviews.h"

#include <fmt/format.h>

#include <tuple>

namespace flr::server {

Error no_such_review(std::uint64_t number) {
  return {Code::kNotFound, fmt::format("there is no review {}", number), "",
          Details{Reason::kNoSuchReview}};
}

api::Review Reviews::get(std::uint64_t number) {
  using Text = std::string;
  using Number = std::uint64_t;
  auto row = database_.select_one<Text, Text, Text, Text, Text, Text, std::int64_t, Number, Number,
                                  Number, Text>(
      "SELECT title, description, author, source, target, state, created, base, head, merged,"
      " ended_by FROM reviews WHERE number = ?",
      number);
  if (!row) {
    throw no_such_review(number);
  }
  api::Review review{.number = number};
  std::string state;
  std::tie(review.title, review.description, review.author, review.source, review.target, state,
           review.created, review.base, review.head, review.merged, review.ended_by) =
      std::move(*row);
  review.state = parse_name<api::ReviewState>(state);
  review.reviewers =
      database_.select<Text>("SELECT user FROM reviewers WHERE review = ? ORDER BY user", number)
          .all();
  auto verdicts = database_.select<Text, std::string_view, Number, Number, std::int64_t, Text>(
      "SELECT user, kind, revision, base, time, text FROM verdicts WHERE review = ?"
      " ORDER BY number",
      number);
  for (const auto& [user, kind, revision, base, time, text] : verdicts) {
    review.verdicts.push_back(
        {user, parse_name<api::VerdictKind>(kind), revision, base, time, text});
  }
  return review;
}

std::vector<std::uint64_t> Reviews::all(std::string_view source) {
  auto rows = database_.select<std::uint64_t>(
      "SELECT number FROM reviews WHERE ? IN ('', source) ORDER BY number DESC", source);
  return rows.all();
}

std::vector<std::uint64_t> Reviews::unfinished_with(std::string_view branch) {
  std::vector<std::uint64_t> numbers = unfinished(branch, "");
  std::ranges::copy(unfinished("", branch), std::back_inserter(numbers));
  return numbers;
}

std::vector<std::uint64_t> Reviews::unfinished(std::string_view source, std::string_view target) {
  auto rows = database_.select<std::uint64_t>(
      "SELECT number FROM reviews WHERE state IN ('draft', 'open')"
      " AND ? IN ('', source) AND ? IN ('', target) ORDER BY number DESC",
      source, target);
  return rows.all();
}

std::vector<std::uint64_t> Reviews::asking(std::string_view user) {
  auto rows = database_.select<std::uint64_t>(
      "SELECT number FROM reviews JOIN reviewers ON review = number"
      " WHERE state = 'open' AND user = ? ORDER BY number DESC",
      user);
  return rows.all();
}

std::uint64_t Reviews::merged_by(std::uint64_t revision) {
  return database_
      .number(
          "SELECT number FROM reviews WHERE merged = ? AND merged > 0"
          " ORDER BY by_server DESC, head DESC LIMIT 1",
          revision)
      .value_or(0);
}

bool Reviews::is_server_merge(std::uint64_t revision) {
  return database_.exists("SELECT 1 FROM reviews WHERE merged = ? AND by_server", revision);
}

void Reviews::mark_merged_by_server(std::uint64_t number) {
  database_.run("UPDATE reviews SET by_server = 1 WHERE number = ?", number);
}

std::vector<std::uint64_t> Reviews::objected(std::string_view target) {
  auto rows = database_.select<std::uint64_t>(
      "SELECT DISTINCT review FROM reviews JOIN verdicts ON review = reviews.number"
      " WHERE state IN ('draft', 'open', 'closed') AND target = ? AND kind = 'objection'"
      " ORDER BY review",
      target);
  return rows.all();
}

std::uint64_t Reviews::put(const api::Review& review) {
  const std::uint64_t number =
      review.number != 0 ? review.number
                         : database_.number("SELECT max(number) FROM reviews").value_or(0) + 1;
  database_.run(
      "INSERT INTO reviews(number, title, description, author, source, target, state, created,"
      " base, head, merged, ended_by) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)"
      " ON CONFLICT DO UPDATE SET title = ?2, description = ?3, state = ?7, base = ?9, head = ?10,"
      " merged = ?11, ended_by = ?12",
      number, review.title, review.description, review.author, review.source, review.target,
      name_of(review.state), review.created, review.base, review.head, review.merged,
      review.ended_by);
  database_.run("DELETE FROM reviewers WHERE review = ?", number);
  for (const std::string& user : review.reviewers) {
    database_.run("INSERT OR IGNORE INTO reviewers(review, user) VALUES (?, ?)", number, user);
  }
  return number;
}

void Reviews::put_verdict(std::uint64_t review, const api::Verdict& verdict) {
  database_.run(
      "INSERT OR REPLACE INTO verdicts(review, user, kind, revision, base, time, text)"
      " VALUES (?, ?, ?, ?, ?, ?, ?)",
      review, verdict.user, name_of(verdict.kind), verdict.revision, verdict.base, verdict.time,
      verdict.text);
}

void Reviews::remove_verdict(std::uint64_t review, std::string_view user, api::VerdictKind kind) {
  database_.run("DELETE FROM verdicts WHERE review = ? AND user = ? AND kind = ?", review, user,
                name_of(kind));
}

Reviews::Looks Reviews::looks(std::uint64_t review, std::string_view user) {
  const auto row = database_.select_one<std::uint64_t, std::uint64_t, std::uint64_t>(
      "SELECT seen, previous, shown FROM looks WHERE review = ? AND user = ?", review, user);
  return row ? std::make_from_tuple<Looks>(*row) : Looks();
}

void Reviews::add_look(std::uint64_t review, std::string_view user, std::uint64_t head,
                       bool is_whole) {
  Looks now = looks(review, user);
  if (is_whole && now.seen != head) {
    now.previous = std::exchange(now.seen, head);
  }
  database_.run(
      "INSERT OR REPLACE INTO looks(review, user, seen, previous, shown) VALUES (?, ?, ?, ?, ?)",
      review, user, now.seen, now.previous, head);
}

}  // namespace flr::server
