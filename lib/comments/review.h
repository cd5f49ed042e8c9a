// Works out what one change does to a collection's notes, planned functions and stale comments. The
// server reviews each revision this way, and a client reviews its uncommitted work.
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
  // The findings of every changed path, and of each other file that got a flag. New findings carry
  // the review's revision.
  std::map<std::string, Findings> files;
  std::vector<NoteEvent> events;
  std::vector<Plan> written;  // The planned functions that now have code.
};

// To use it, call expect() first, then add() for each changed file, and then finish().
class Review {
 public:
  explicit Review(std::uint64_t revision) : revision_(revision), staleness_(revision) {}

  // Takes the flags that the changed files had before, under the paths that those files have now.
  void expect(const std::vector<Flag>& flags) { staleness_.expect(flags); }
  // Adds one changed file. `before` has the findings that were stored for it, if any, and its old
  // path if it was renamed.
  void add(FileVersion before, const FileVersion& after);
  // For a merge, call this after add() with the same file's version in each further parent.
  void add_merged(FileVersion other, const FileVersion& after, bool both_changed_it);
  // Whether the new version of any changed file has this word outside its comments.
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
