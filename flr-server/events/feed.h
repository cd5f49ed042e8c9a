// A collection's events as listeners get them: those in its EventLog, and after each commit the
// notes that it opened or closed, which come from the index of comments. Threads: any.
#pragma once

#include "flr-server/comments/comment_index.h"
#include "lib/api/event_calls.h"

namespace flr::server {

class Caller;

struct FeedPage {
  std::vector<api::Event> events;
  // Ask again soon, without waiting for Site::new_events: there may be more events now, or once a
  // commit has been indexed.
  bool has_more = false;
};

// Returns a page of the events with numbers above `after`. It never waits for the index, and
// instead ends the page before a commit that is not indexed yet.
// `limit` counts a commit and its notes as one. Hidden events are among them; see visible.h.
FeedPage read_feed(const CollectionView& collection, const CommentView& comments,
                   std::uint64_t after, std::size_t limit = 200);
// The same, without the events that are hidden from the caller. It moves `after` past all that it
// has read, hidden or not.
FeedPage read_visible_feed(const Caller& caller, std::uint64_t& after);
// The number of the newest event, or 0. It is cached, so it does not open an idle collection.
std::uint64_t newest_event(const CollectionView& collection);

}  // namespace flr::server
