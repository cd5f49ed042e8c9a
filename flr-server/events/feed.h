// A collection's events as listeners get them: the stored ones, and after each commit its notes.
#pragma once

#include "flr-server/comments/comment_index.h"
#include "lib/api/event_calls.h"

namespace flr::server {

struct FeedPage {
  std::vector<api::Event> events;
  // There are more, or will be once a commit is indexed, without the bell ringing for them.
  bool has_more = false;
};

// Never waits. It stops before a commit whose notes are not known yet.
FeedPage read_feed(Collection& collection, CommentIndex& comments, std::uint64_t after);
std::uint64_t newest_event(Collection& collection);

}  // namespace flr::server
