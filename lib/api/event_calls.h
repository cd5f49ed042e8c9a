// Hearing of what happens in a collection.
#pragma once

#include <string>
#include <vector>

#include "lib/api/call.h"

namespace flr::api {

// A newer server may send kinds that this release reads as kUnknown.
FLR_NAMED_ENUM(EventKind, kUnknown, kCommit, kImport, kLock, kUnlock, kLockBroken, kNoteOpened,
               kNoteClosed)

struct Event {
  std::uint64_t number = 0;  // Rises within a collection. A commit's notes share its number.
  EventKind kind = EventKind::kUnknown;
  std::int64_t time = 0;
  std::string user;
  std::string branch;
  std::uint64_t revision = 0;
  std::string path;
  std::string text;  // A message's first line, a lock's reason, or a note's text.
  std::string note;  // With the two below, only of notes: its id.
  std::string tag;
  std::uint64_t line = 0;
  FLR_FIELDS(number, kind, time, user, branch, revision, path, text, note, tag, line)
};

// The one argument of the callback. The events of one number are never split.
struct News {
  static constexpr std::string_view kName = "flr.events";
  std::string collection;
  std::vector<Event> events;
  FLR_FIELDS(collection, events)
};

// Has News sent on this connection, for as long as the token may read the collection.
// Calling it again on the same connection changes nothing.
struct Watch {
  static constexpr std::string_view kName = "flr.watch";
  static constexpr Need kNeed = Need::kRead;
  std::optional<std::uint64_t> after;  // The last event heard. Without it, only new ones come.
  FLR_FIELDS(after)
  struct Reply {
    std::uint64_t after = 0;  // The first callback goes on from here.
    FLR_FIELDS(after)
  };
};

}  // namespace flr::api
