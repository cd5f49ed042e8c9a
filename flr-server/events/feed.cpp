#include "flr-server/events/feed.h"

#include "flr-server/service/caller.h"
#include "flr-server/store/visible.h"

namespace flr::server {
namespace {

// Returns the commit's event followed by those of its notes, or nullopt if it is not indexed yet.
std::optional<std::vector<api::Event>> with_notes(const CommentView& comments,
                                                  const api::Event& commit) {
  std::vector<api::Event> events = {commit};
  const auto take = [&](std::uint64_t /*revision*/, const comments::NoteEvent& event) {
    if (opens_note(event.kind) || event.closes()) {
      const comments::Note& note = event.note;
      events.push_back({commit.number,
                        event.closes() ? api::EventKind::kNoteClosed : api::EventKind::kNoteOpened,
                        commit.time, commit.user, commit.branch, commit.revision, note.path,
                        note.text, note.id.text(), note.tag, note.line});
    }
  };
  try {
    comments.read(
        commit.revision, [&](IndexFile& index) { index.for_each_event_in(commit.revision, take); },
        std::chrono::milliseconds(0));
  } catch (const Error& error) {
    // An index that has failed must not silence everything else.
    if (error.code() == Code::kIndexing) {
      return std::nullopt;
    }
  }
  return events;
}

}  // namespace

FeedPage read_feed(const CollectionView& collection, const CommentView& comments,
                   std::uint64_t after, std::size_t limit) {
  // Every listener asks after every event, so an idle collection must not be opened for it.
  if (newest_event(collection) <= after) {
    return {};
  }
  const std::vector<api::Event> stored = collection.read([&](Store& store) {
    std::vector<api::Event> events = store.events.after(after, limit);
    for (api::Event& event : events) {
      if (event.kind == api::EventKind::kCommit || event.kind == api::EventKind::kImport) {
        event.text = store.history.summary(event.revision).message;
      }
    }
    return events;
  });

  FeedPage page{.has_more = !stored.empty()};
  for (const api::Event& event : stored) {
    const auto group = event.kind == api::EventKind::kCommit ? with_notes(comments, event)
                                                             : std::optional(std::vector{event});
    if (!group || page.events.size() >= api::kPageItems) {
      break;
    }
    // The notes past what one callback can carry are left to `flr todo`.
    const auto count = std::min<std::ptrdiff_t>(std::ssize(*group), api::kPageItems);
    page.events.insert(page.events.end(), group->begin(), group->begin() + count);
  }
  return page;
}

FeedPage read_visible_feed(const Caller& caller, std::uint64_t& after) {
  FeedPage page = read_feed(caller.collection(), caller.comments(), after);
  if (page.events.empty()) {
    return page;
  }
  after = page.events.back().number;
  if (caller.sight() != nullptr) {
    caller.collection().read([&](Store& store) {
      std::erase_if(page.events,
                    [&](const api::Event& event) { return !is_visible(store, event); });
    });
  }
  return page;
}

std::uint64_t newest_event(const CollectionView& collection) {
  return collection.newest_event();
}

}  // namespace flr::server
