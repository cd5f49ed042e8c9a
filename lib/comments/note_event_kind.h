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
  kRemoved  // It was removed together with its code.
)
// clang-format on

inline bool closes_note(NoteEventKind kind) {
  return kind == NoteEventKind::kDone || kind == NoteEventKind::kRemoved;
}

}  // namespace flr::comments
