#include "flr-server/comments/note_returns.h"

#include <algorithm>
#include <map>
#include <set>

namespace flr::server {
namespace {

using namespace comments;

// The ids of all notes that are open after the change.
std::set<NoteId> open_ids(IndexFile& index, const Ancestry& line, const Outcome& outcome) {
  std::set<NoteId> ids;
  index.for_each_file(line, PathSet(), IndexFile::FindingKind::kNotes, [&](const Findings& file) {
    for (const Note& note : file.notes) {
      if (!outcome.files.contains(note.path)) {
        ids.insert(note.id);
      }
    }
  });
  for (const auto& [path, file] : outcome.files) {
    for (const Note& note : file.notes) {
      ids.insert(note.id);
    }
  }
  return ids;
}

// Whether the last thing that happened to the note is that it was joined to another.
bool is_joined(IndexFile& index, const Ancestry& past, const NoteId& id) {
  bool joined = false;
  index.for_each_event(id, [&](std::uint64_t revision, const NoteEvent& event) {
    joined = past.contains(revision) ? event.kind == NoteEventKind::kJoined : joined;
  });
  return joined;
}

// The notes that ever had one wording, by where they had it. Of several in a place, the one with
// the newest event comes first.
class PastNotes {
 public:
  // How much of a note's place must agree, from the most to the least.
  enum class Likeness { kFileAndCode, kFileAndFunction, kCode, kFile };

  PastNotes(IndexFile& index, const Ancestry& past, const Note& wording) {
    index.for_each_event_with(wording, [&](std::uint64_t revision, const NoteEvent& event) {
      if (past.contains(revision)) {
        for (const Likeness likeness : {Likeness::kFileAndCode, Likeness::kFileAndFunction,
                                        Likeness::kCode, Likeness::kFile}) {
          ids_.emplace(place_of(event.note, likeness), event.note.id);
        }
      }
    });
  }

  // Removes and returns a note that was in the same place as `note`.
  std::optional<NoteId> take(const Note& note, Likeness likeness) {
    const Place place = place_of(note, likeness);
    const auto found = ids_.lower_bound(place);
    if (found == ids_.end() || found->first != place) {
      return std::nullopt;
    }
    return ids_.extract(found).mapped();
  }

 private:
  using Place = std::tuple<Likeness, std::string, std::string, std::size_t, std::size_t>;

  static Place place_of(const Note& note, Likeness likeness) {
    const bool has_code = likeness == Likeness::kFileAndCode || likeness == Likeness::kCode;
    return {likeness, likeness == Likeness::kCode ? "" : note.path,
            likeness == Likeness::kFile ? "" : note.function, has_code ? note.code_above : 0,
            has_code ? note.code_below : 0};
  }

  std::multimap<Place, NoteId> ids_;
};

// The more words a note has, the less of its place must agree. Chinese has no spaces to count, so a
// long text will do too.
std::vector<PastNotes::Likeness> likenesses_enough_for(std::string_view text) {
  using enum PastNotes::Likeness;
  constexpr std::size_t kLongTextBytes = 30;
  const auto words = std::ranges::count(text, ' ') + 1;
  if (words >= 4 || text.size() >= kLongTextBytes) {
    return {kFileAndCode, kFileAndFunction, kCode, kFile};
  }
  return words >= 2 ? std::vector{kFileAndCode, kFileAndFunction, kCode}
                    : std::vector{kFileAndCode};
}

}  // namespace

void reopen_notes(IndexFile& index, const RevisionFiles& first_parent, const Ancestry& past,
                  Outcome& outcome) {
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>,
           std::vector<NoteEvent*>>
      opened_by_wording;
  for (NoteEvent& event : outcome.events) {
    if (event.kind == NoteEventKind::kOpened) {
      opened_by_wording[{event.note.tag, event.note.owner, event.note.text}].push_back(&event);
    }
  }

  // Only a note that is not open can come back. Finding out reads all notes, so it is put off.
  std::optional<std::set<NoteId>> open;
  const auto claim = [&](const NoteId& id) {
    if (!open) {
      open = open_ids(index, first_parent.line, outcome);
    }
    return open->insert(id).second && !is_joined(index, past, id);
  };
  std::map<NoteId, NoteId> old_ids;
  for (const auto& [wording, events] : opened_by_wording) {
    PastNotes earlier(index, past, events.front()->note);
    for (const auto likeness : likenesses_enough_for(events.front()->note.text)) {
      for (NoteEvent* event : events) {
        std::optional<NoteId> id;
        while (event->kind == NoteEventKind::kOpened &&
               (id = earlier.take(event->note, likeness))) {
          if (claim(*id)) {
            old_ids[event->note.id] = *id;
            event->note.id = *id;
            event->kind = NoteEventKind::kReopened;
          }
        }
      }
    }
  }
  for (auto& [path, file] : outcome.files) {
    for (Note& note : file.notes) {
      if (const auto old = old_ids.find(note.id); old != old_ids.end()) {
        note.id = old->second;
      }
    }
  }
}

}  // namespace flr::server
