#include "lib/comments/note_review.h"

#include <algorithm>
#include <tuple>

#include "lib/comments/note_matching.h"
#include "lib/content/text_diff.h"

namespace flr::comments {
namespace {

// Returns, for each line of `before`, whether it was deleted with nothing put in its place. The
// first line has index 0.
std::vector<bool> deleted_lines(const Source& before, const Source& after) {
  std::vector<bool> deleted(count_lines(before.text) + 1);
  for (const LineEdit& edit : line_edits(before.text, after.text).list) {
    for (std::size_t i = 0; i < edit.old_count; ++i) {
      deleted.at(edit.old_first + i) = edit.new_count == 0;
    }
  }
  return deleted;
}

// Returns the old notes with Note::loses_its_code, which decides whether a note that is closed
// counts as done or as removed. That needs both texts, so it must be done before they are dropped.
std::vector<Note> with_lost_code_marked(const FileVersion& before, const FileVersion& after) {
  std::vector<Note> notes = before.findings.notes;
  std::multiset<std::string_view> texts;
  for (const Note& note : after.findings.notes) {
    texts.insert(note.text);
  }
  const auto stays = [&](const Note& note) {
    const auto found = texts.find(note.text);
    return found != texts.end() && !texts.extract(found).empty();
  };
  if (std::ranges::all_of(notes, stays)) {
    return notes;
  }
  const auto deleted = before.source && after.source ? deleted_lines(*before.source, *after.source)
                                                     : std::vector<bool>();
  for (Note& note : notes) {
    const bool loses_function =
        !note.function.empty() && after.source && !after.source->has_word(note.function);
    note.loses_its_code =
        !after.source || loses_function ||
        (note.code_line != 0 && note.code_line <= deleted.size() && deleted[note.code_line - 1]);
  }
  return notes;
}

}  // namespace

void NoteReview::add_old_notes(const FileVersion& before, const FileVersion& after) {
  for (Note& note : with_lost_code_marked(before, after)) {
    // A client does not know the notes' ids, so make some up to tell the notes apart.
    note.id = note.id == NoteId() ? NoteId{0, old_notes_.size() + 1} : note.id;
    old_versions_.emplace(note.id, note);
    note.path = after.path;
    old_notes_.push_back(std::move(note));
  }
}

void NoteReview::add(const FileVersion& before, const FileVersion& after) {
  std::ranges::copy(after.findings.notes, std::back_inserter(new_notes_));
  add_old_notes(before, after);
}

void NoteReview::add_merged(const FileVersion& other, const FileVersion& after) {
  is_merge_ = true;
  add_old_notes(other, after);
}

// A merge does not report the wording or the path that one of its parents already has.
void NoteReview::report_changes(const Note& note) {
  bool is_reworded = true;
  bool is_moved = true;
  for (auto [each, end] = old_versions_.equal_range(note.id); each != end; ++each) {
    const Note& old = each->second;
    is_reworded &= !old.has_wording_of(note);
    is_moved &= old.path != note.path;
  }
  if (is_reworded) {
    events_.push_back({NoteEventKind::kReworded, note});
  }
  if (is_moved) {
    events_.push_back({NoteEventKind::kMoved, note});
  }
}

void NoteReview::close_notes(const std::set<NoteId>& open) {
  std::map<std::pair<std::string_view, std::string_view>, std::uint64_t> oldest;
  for (const Note& note : new_notes_) {
    oldest.try_emplace({note.path, note.text}, note.id.revision);
  }
  std::set<NoteId> seen = open;
  for (const Note& note : old_notes_) {
    if (!seen.insert(note.id).second) {
      continue;
    }
    // Two branches may each have opened the same note, as with a cherry-pick.
    const auto twin = oldest.find({note.path, note.text});
    const bool is_twin = is_merge_ && twin != oldest.end() && twin->second != note.id.revision;
    const NoteEventKind end = note.loses_its_code ? NoteEventKind::kRemoved : NoteEventKind::kDone;
    events_.push_back(
        {is_twin ? NoteEventKind::kJoined : end, old_versions_.lower_bound(note.id)->second});
  }
}

std::vector<NoteEvent> NoteReview::finish(std::map<std::string, Findings>& files) {
  // If a merge finds two notes to be the same, the older one keeps its id.
  if (is_merge_) {
    std::ranges::stable_sort(old_notes_, {}, &Note::id);
  }
  const auto matches = match_notes(old_notes_, new_notes_);
  std::set<NoteId> open;
  std::uint64_t opened = 0;
  for (std::size_t i = 0; i < new_notes_.size(); ++i) {
    Note& note = new_notes_[i];
    if (const std::optional<std::size_t> match = matches[i]) {
      note.id = old_notes_[*match].id;
      report_changes(note);
    } else {
      note.id = {revision_, ++opened};
      events_.push_back({NoteEventKind::kOpened, note});
    }
    open.insert(note.id);
    files[note.path].notes.push_back(note);
  }
  close_notes(open);
  return std::move(events_);
}

}  // namespace flr::comments
