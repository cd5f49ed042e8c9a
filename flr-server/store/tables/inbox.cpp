#include "flr-server/store/tables/inbox.h"

#include "lib/comments/comment_text.h"
#include "lib/os/clock.h"

namespace flr::server {

void Inbox::add(std::string_view user, const api::InboxItem& item) {
  constexpr std::size_t kMaxTextBytes = 1000;
  constexpr std::size_t kMaxItems = 500;
  if (user == item.actor) {
    return;
  }
  database_.run(
      "INSERT INTO inbox(user, kind, time, actor, review, discussion, revision, path, text)"
      " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
      user, name_of(item.kind), now_seconds(), item.actor, item.review, item.discussion,
      item.revision, item.path, comments::shortened(item.text, kMaxTextBytes));
  database_.run(
      "DELETE FROM inbox WHERE number IN"
      " (SELECT number FROM inbox WHERE user = ? ORDER BY number DESC LIMIT -1 OFFSET ?)",
      user, kMaxItems);
}

api::InboxItem Inbox::get(std::uint64_t number) {
  using Text = std::string;
  using Number = std::uint64_t;
  const auto row =
      database_.select_one<Text, std::int64_t, Text, Number, Number, Number, Text, Text, bool>(
          "SELECT kind, time, actor, review, discussion, revision, path, text, is_read FROM inbox"
          " WHERE number = ?",
          number);
  const auto& [kind, time, actor, review, discussion, revision, path, text, is_read] = row.value();
  return {number,   parse_name<api::InboxKind>(kind),
          time,     actor,
          review,   discussion,
          revision, path,
          text,     is_read};
}

std::vector<api::InboxItem> Inbox::items_of(std::string_view user, bool with_read_ones) {
  auto numbers = database_.select<std::uint64_t>(
      "SELECT number FROM inbox WHERE user = ? AND (? OR NOT is_read) ORDER BY number DESC", user,
      with_read_ones);
  std::vector<api::InboxItem> items;
  for (const std::uint64_t number : numbers) {
    items.push_back(get(number));
  }
  return items;
}

void Inbox::mark_read(std::string_view user, std::uint64_t up_to) {
  database_.run("UPDATE inbox SET is_read = 1 WHERE user = ? AND number <= ? AND NOT is_read", user,
                up_to);
}

bool Inbox::has_unread_of_review(std::string_view user, std::uint64_t review) {
  return database_.exists("SELECT 1 FROM inbox WHERE user = ? AND review = ? AND NOT is_read", user,
                          review);
}

void Inbox::mark_review_read(std::string_view user, std::uint64_t review) {
  database_.run("UPDATE inbox SET is_read = 1 WHERE user = ? AND review = ?", user, review);
}

std::vector<Inbox::Unmailed> Inbox::unmailed(std::int64_t since) {
  auto rows = database_.select<std::uint64_t, std::string>(
      "SELECT number, user FROM inbox WHERE NOT is_mailed AND NOT is_read AND time >= ?"
      " ORDER BY time, number",
      since);
  std::vector<Unmailed> found;
  for (const auto& [number, user] : rows) {
    found.push_back({user, get(number)});
  }
  return found;
}

void Inbox::mark_mailed(std::uint64_t number) {
  database_.run("UPDATE inbox SET is_mailed = 1 WHERE number = ?", number);
}

}  // namespace flr::server
