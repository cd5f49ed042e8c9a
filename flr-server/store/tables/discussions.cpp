#include "flr-server/store/tables/discussions.h"

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/os/clock.h"

namespace flr::server {

Error no_such_discussion(std::uint64_t number) {
  return {Code::kNotFound, fmt::format("there is no discussion {}", number), "",
          Details{Reason::kNoSuchDiscussion}};
}

api::Discussion Discussions::get(std::uint64_t number) {
  const auto row =
      database_.select_one<std::uint64_t, std::string, std::uint64_t, bool, std::string,
                           std::uint64_t, bool, std::uint64_t, std::uint64_t>(
          "SELECT revision, path, line, on_old_side, resolver, review, has_spot, x, y"
          " FROM discussions WHERE number = ?",
          number);
  if (!row) {
    throw no_such_discussion(number);
  }
  const auto& [revision, path, line, on_old_side, resolver, review, has_spot, x, y] = *row;
  api::Discussion discussion{number, revision, path, line, on_old_side, resolver, {}, review};
  if (has_spot) {
    discussion.spot = {x, y};
  }

  auto posts = database_.select<std::string, std::int64_t, std::string>(
      "SELECT user, time, text FROM posts WHERE discussion = ? ORDER BY position", number);
  for (auto [user, time, text] : posts) {
    discussion.posts.push_back({std::move(user), time, std::move(text)});
  }
  return discussion;
}

sqlite::TypedRows<std::uint64_t> Discussions::numbers(std::uint64_t revision, bool only_open) {
  if (revision == 0) {
    return database_.select<std::uint64_t>(
        "SELECT number FROM discussions WHERE review = 0 AND (resolver = '' OR NOT ?)"
        " ORDER BY number DESC",
        only_open);
  }
  return database_.select<std::uint64_t>(
      "SELECT number FROM discussions WHERE revision = ? AND review = 0 AND (resolver = '' OR NOT "
      "?)"
      " ORDER BY number DESC",
      revision, only_open);
}

std::vector<std::uint64_t> Discussions::numbers_in_review(std::uint64_t review) {
  auto rows = database_.select<std::uint64_t>(
      "SELECT number FROM discussions WHERE review = ? ORDER BY number", review);
  return rows.all();
}

std::uint64_t Discussions::start(const api::Discussion& discussion) {
  const api::Spot spot = discussion.spot.value_or(api::Spot());
  database_.run(
      "INSERT INTO discussions(revision, path, line, on_old_side, resolver, review, has_spot, x, y)"
      " VALUES (?, ?, ?, ?, '', ?, ?, ?, ?)",
      discussion.revision, discussion.path, discussion.line, discussion.on_old_side,
      discussion.review, discussion.spot.has_value(), spot.x, spot.y);
  return database_.last_row();
}

void Discussions::add_post(std::uint64_t number, std::size_t position, std::string_view user,
                           std::string_view text) {
  database_.run("INSERT INTO posts(discussion, position, user, time, text) VALUES (?, ?, ?, ?, ?)",
                number, position, user, now_seconds(), text);
}

void Discussions::set_resolver(std::uint64_t number, std::string_view user) {
  database_.run("UPDATE discussions SET resolver = ? WHERE number = ?", user, number);
}

}  // namespace flr::server
