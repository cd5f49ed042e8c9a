// What a revision can do to a note.
#pragma once

#include "lib/base/named_enum.h"

namespace flr::comments {

// The index stores these by their position, so add new ones at the end.
// clang-format off
FLR_NAMED_ENUM(NoteEventKind,
  kOpened,
  kReworded,
  kMoved,  // It moved to another file.
  kJoined,  // A merge found it to be the same as an older one.
  kDone,    // It was removed, and its code is still there.
  kRemoved,  // It was removed together with its code.
  kReopened,  // It was closed, and has come back.
  kUntracked  // It is still there, but its tag or its file is no longer tracked.
)
// clang-format on

inline bool opens_note(NoteEventKind kind) {
  return kind == NoteEventKind::kOpened || kind == NoteEventKind::kReopened;
}

inline bool closes_note(NoteEventKind kind) {
  return kind == NoteEventKind::kDone || kind == NoteEventKind::kRemoved ||
         kind == NoteEventKind::kUntracked;
}

// The event in words, for a reader.
inline std::string_view phrase_of(NoteEventKind kind) {
  switch (kind) {
    case NoteEventKind::kRemoved:
      return "went with its code";
    case NoteEventKind::kUntracked:
      return "no longer tracked";
    default:
      return name_of(kind);
  }
}

}  // namespace flr::comments
