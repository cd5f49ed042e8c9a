// The part of a Review that follows notes: which ones a change opens, rewords, moves and closes.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "lib/comments/findings.h"
#include "lib/comments/note_event_kind.h"

namespace flr::comments {

struct NoteEvent {
  NoteEventKind kind;
  Note note;

  [[nodiscard]] bool closes() const { return closes_note(kind); }
};

class NoteReview {
 public:
  explicit NoteReview(std::uint64_t revision) : revision_(revision) {}

  // These two are as in Review.
  void add(const FileVersion& before, const FileVersion& after);
  void add_merged(const FileVersion& other, const FileVersion& after);

  // Adds the notes of the changed files, with their ids, to `files`. Returns what happened to them.
  std::vector<NoteEvent> finish(std::map<std::string, Findings>& files);

 private:
  void add_old_notes(const FileVersion& before, const FileVersion& after);
  void report_changes(const Note& note);
  void close_notes(const std::set<NoteId>& open);

  const std::uint64_t revision_;
  bool is_merge_ = false;
  std::vector<Note> old_notes_;  // Under the paths that their files have now.
  // Each old note as each parent has it, under the path that it has there.
  std::multimap<NoteId, Note> old_versions_;
  std::vector<Note> new_notes_;
  std::vector<NoteEvent> events_;
};

}  // namespace flr::comments
