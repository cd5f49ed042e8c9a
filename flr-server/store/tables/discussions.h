// Threads of posts, each on one line of a file in one revision. Rights and limits are for the
// caller to check. Owns the tables `discussions` and `posts`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "lib/api/discussion_calls.h"
#include "lib/sqlite/database.h"

namespace flr::server {

class Discussions {
 public:
  explicit Discussions(sqlite::Database& database) : database_(database) {}

  // Returns the discussion with all of its posts. Throws kNotFound.
  api::Discussion get(std::uint64_t number);
  // The numbers of the discussions on `revision`, newest first. Revision 0 means all revisions.
  sqlite::TypedRows<std::uint64_t> numbers(std::uint64_t revision, bool only_open);

  // Adds an open discussion without posts, at the place that `request` names. Returns its number.
  std::uint64_t start(const api::StartDiscussion& request);
  // `position` must be the number of posts that the discussion has so far.
  void add_post(std::uint64_t number, std::size_t position, std::string_view user,
                std::string_view text);
  // Marks the discussion as resolved by `user`. An empty `user` reopens it.
  void set_resolver(std::uint64_t number, std::string_view user);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
