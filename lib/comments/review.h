// What one change does to a collection's notes, planned functions and stale comments.
// The server reviews each revision this way, and a client its uncommitted work.
#pragma once

#include <map>
#include <vector>

#include "lib/comments/note_event_kind.h"
#include "lib/comments/staleness.h"

namespace flr::comments {

struct NoteEvent {
  NoteEventKind kind;
  Note note;

  [[nodiscard]] bool closes() const { return closes_note(kind); }
};

struct Outcome {
  // Of every changed path, and of other files that got a flag. What is new has the review's
  // revision.
  std::map<std::string, Findings> files;
  std::vector<NoteEvent> events;
  std::vector<Plan> written;
};

class Review {
 public:
  explicit Review(std::uint64_t revision) : revision_(revision), staleness_(revision) {}

  // As in Staleness.
  void expect(const std::vector<Flag>& flags) { staleness_.expect(flags); }
  // One changed file. `before` has its history, where that is known, and its old path if it was
  // renamed.
  void add(FileVersion before, const FileVersion& after);
  // In a merge, after add(): the same file in a further parent.
  void add_merged(FileVersion other, const FileVersion& after, bool both_changed_it);
  [[nodiscard]] bool is_in_changed_code(std::string_view name) const {
    return staleness_.is_in_changed_code(name);
  }

  Outcome finish(Surroundings& surroundings);

 private:
  void take_old_findings(FileVersion& before, const FileVersion& after);
  void follow_notes();
  void close_notes(const std::set<NoteId>& open);
  void follow_plans();

  const std::uint64_t revision_;
  Staleness staleness_;
  bool is_merge_ = false;
  std::vector<Note> old_notes_;
  std::map<NoteId, std::string> old_paths_;
  std::vector<Note> new_notes_;
  std::vector<Plan> old_plans_;
  std::vector<Plan> new_plans_;
  Outcome outcome_;
};

}  // namespace flr::comments
