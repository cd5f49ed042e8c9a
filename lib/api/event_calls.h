// Calls that subscribe to what happens in a collection.
#pragma once

#include <string>
#include <vector>

#include "lib/api/call.h"

namespace flr::api {

// A newer server may send kinds that this release reads as kUnknown. Release 0.1.0 knows those up
// to kNoteClosed, and is sent no others.
// clang-format off
FLR_NAMED_ENUM(EventKind,
  kUnknown, kCommit, kImport, kLock, kUnlock, kLockBroken, kNoteOpened, kNoteClosed,
  kReviewOpened, kPlanApproved, kReviewApproved, kReviewObjected, kReviewMerged, kReviewClosed,
  kCheck
)
// clang-format on

struct Event {
  // Increases within a collection. The events of a commit's notes have the commit's number.
  std::uint64_t number = 0;
  EventKind kind = EventKind::kUnknown;
  std::int64_t time = 0;
  std::string user;
  std::string branch;
  std::uint64_t revision = 0;
  std::string path;
  // A message's first line, a lock's reason, a note's text, a review's title, or a check's state.
  std::string text;
  // These three are set only in events about notes. `note` is the note's id.
  std::string note;
  std::string tag;
  std::uint64_t line = 0;
  std::uint64_t review = 0;
  std::string check;  // Its name.
  FLR_FIELDS(number, kind, time, user, branch, revision, path, text, note, tag, line, review, check)
};

// The event as one line for people. The caller must make it printable.
std::string event_in_words(const Event& event);

// The only argument of the callback that delivers events. Events that share a number always arrive
// in the same callback.
struct News {
  static constexpr std::string_view kName = "flr.events";
  std::string collection;
  std::vector<Event> events;
  FLR_FIELDS(collection, events)
};

// Makes the server send News on this connection, for as long as the token may read the collection.
// Calling it again on the same connection changes nothing.
struct Watch {
  static constexpr std::string_view kName = "flr.watch";
  static constexpr Need kNeed = Need::kRead;
  // The number of the last event that the client has seen. Without it, only new events are sent.
  std::optional<std::uint64_t> after;
  FLR_FIELDS(after)
  struct Reply {
    std::uint64_t after = 0;  // The first callback starts after the event with this number.
    FLR_FIELDS(after)
  };
};

// Returns a page of events, oldest first, for a caller that cannot keep a connection open.
struct ListEvents {
  static constexpr std::string_view kName = "flr.listEvents";
  static constexpr Need kNeed = Need::kRead;
  // The number of the last event that the caller has seen. Without it, the newest are returned.
  std::optional<std::uint64_t> after;
  FLR_FIELDS(after)
  struct Reply {
    std::vector<Event> events;
    std::uint64_t after = 0;  // Pass this in the next call.
    FLR_FIELDS(events, after)
  };
};

// Like the `edition` of Open, for all the collections that the caller may read.
struct ReadEdition {
  static constexpr std::string_view kName = "flr.readEdition";
  static constexpr Need kNeed = Need::kAnyToken;
  FLR_FIELDS()
  struct Reply {
    std::string edition;
    FLR_FIELDS(edition)
  };
};

}  // namespace flr::api
