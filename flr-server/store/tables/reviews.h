// Reviews as they are stored. reviews/review_state.h adds what follows from their branches.
// Owns the tables `reviews`, `reviewers`, `verdicts` and `looks`.
// Threads: one at a time, like the connection that it borrows.
#pragma once

#include <vector>

#include "lib/api/review_calls.h"
#include "lib/sqlite/database.h"

namespace flr::server {

Error no_such_review(std::uint64_t number);

class Reviews {
 public:
  explicit Reviews(sqlite::Database& database) : database_(database) {}

  // With its reviewers and verdicts, but without checks. Throws kNotFound.
  api::Review get(std::uint64_t number);

  // The numbers of all reviews, or only of the drafts and the open ones. Newest first. An empty
  // `source` or `target` stands for any branch.
  std::vector<std::uint64_t> all(std::string_view source);
  std::vector<std::uint64_t> unfinished(std::string_view source, std::string_view target);
  // The unfinished ones from that branch, and then those into it.
  std::vector<std::uint64_t> unfinished_with(std::string_view branch);

  // The open reviews that name this reviewer, newest first.
  std::vector<std::uint64_t> asking(std::string_view user);

  // The review that this revision merged, or 0. Of several, it is the one that holds the others.
  std::uint64_t merged_by(std::uint64_t revision);
  // Whether the server made this revision, as the merge of a review.
  bool is_server_merge(std::uint64_t revision);
  void mark_merged_by_server(std::uint64_t number);
  // The reviews for this target that are not merged and have an objection, oldest first.
  std::vector<std::uint64_t> objected(std::string_view target);

  // Stores all but the verdicts and checks. With the number 0, it adds a review. Returns the
  // number.
  std::uint64_t put(const api::Review& review);

  // Replaces that user's verdict of that kind, if there is one.
  void put_verdict(std::uint64_t review, const api::Verdict& verdict);
  void remove_verdict(std::uint64_t review, std::string_view user, api::VerdictKind kind);

  // The heads of a review that a user has met. Each is 0 if there is none.
  struct Looks {
    std::uint64_t seen = 0;      // The last one whose whole change they have seen.
    std::uint64_t previous = 0;  // The one before that.
    std::uint64_t shown = 0;     // The last one of which they have seen anything.
  };
  Looks looks(std::uint64_t review, std::string_view user);
  void add_look(std::uint64_t review, std::string_view user, std::uint64_t head, bool is_whole);

 private:
  sqlite::Database& database_;
};

}  // namespace flr::server
