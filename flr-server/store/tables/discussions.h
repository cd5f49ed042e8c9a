// Threads of posts, on revisions and in reviews. Rights and limits are for the caller to check.
// Owns the tables `discussions` and `posts`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "lib/api/discussion_calls.h"
#include "lib/sqlite/database.h"

namespace flr::server {

Error no_such_discussion(std::uint64_t number);

class Discussions {
 public:
  explicit Discussions(sqlite::Database& database) : database_(database) {}

  // Returns the discussion with all of its posts. Throws kNotFound.
  api::Discussion get(std::uint64_t number);
  // The numbers of a review's discussions, oldest first.
  std::vector<std::uint64_t> numbers_in_review(std::uint64_t review);

  // The numbers of the other discussions on `revision`, newest first. Revision 0 means all.
  sqlite::TypedRows<std::uint64_t> numbers(std::uint64_t revision, bool only_open);

  // Adds an open discussion without posts, at the place of `discussion`. Returns its number.
  std::uint64_t start(const api::Discussion& discussion);
  // `position` must be the number of posts that the discussion has so far.
  void add_post(std::uint64_t number, std::size_t position, std::string_view user,
                std::string_view text);
  // Marks the discussion as resolved by `user`. An empty `user` reopens it.
  void set_resolver(std::uint64_t number, std::string_view user);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
