#include "lib/comments/review.h"

#include <algorithm>
#include <array>
#include <utility>

#include "lib/comments/note_matching.h"
#include "lib/content/text_diff.h"

namespace flr::comments {
namespace {

using Event = NoteEventKind;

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

// Sets Note::loses_its_code, which decides whether a note that is closed counts as done or as
// removed. That needs both texts, so it must be done now, before they are dropped.
void mark_lost_code(FileVersion& before, const FileVersion& after) {
  std::multiset<std::string_view> texts;
  for (const Note& note : after.findings.notes) {
    texts.insert(note.text);
  }
  const auto stays = [&](const Note& note) {
    const auto found = texts.find(note.text);
    return found != texts.end() && !texts.extract(found).empty();
  };
  if (std::ranges::all_of(before.findings.notes, stays)) {
    return;
  }
  const auto deleted = before.source && after.source ? deleted_lines(*before.source, *after.source)
                                                     : std::vector<bool>();
  for (Note& note : before.findings.notes) {
    const bool loses_function =
        !note.function.empty() && after.source && !after.source->has_word(note.function);
    note.loses_its_code =
        !after.source || loses_function ||
        (note.code_line != 0 && note.code_line <= deleted.size() && deleted[note.code_line - 1]);
  }
}

// Returns the planned functions that now have code. Overloads share a name, so a plan counts as
// written only if more functions of its name have code than before.
std::vector<Plan> newly_written(const FileVersion& before, const FileVersion& after) {
  std::vector<Plan> written;
  if (before.findings.plans.empty() || !before.source || !after.source) {
    return written;
  }
  std::map<std::string_view, int> gained;
  std::map<std::string_view, std::size_t> lines;
  for (const Definition* function : written_functions(*after.source)) {
    ++gained[function->name];
    lines[function->name] =
        after.source->line_of(after.source->code().offset(function->name_token));
  }
  for (const Definition* function : written_functions(*before.source)) {
    --gained[function->name];
  }
  for (const Plan& plan : before.findings.plans) {
    if (gained[plan.name]-- > 0) {
      written.push_back({after.path, lines[plan.name], plan.name, plan.since});
    }
  }
  return written;
}

}  // namespace

void Review::take_old_findings(FileVersion& before, const FileVersion& after) {
  mark_lost_code(before, after);
  for (Note& note : before.findings.notes) {
    // A client does not know the notes' ids, so make some up to tell the notes apart.
    note.id = note.id == NoteId() ? NoteId{0, old_notes_.size() + 1} : note.id;
    old_paths_.try_emplace(note.id, std::exchange(note.path, after.path));
    old_notes_.push_back(std::move(note));
  }
  for (Plan& plan : before.findings.plans) {
    plan.path = after.path;
    old_plans_.push_back(std::move(plan));
  }
}

void Review::add(FileVersion before, const FileVersion& after) {
  outcome_.files.try_emplace(before.path);
  outcome_.files.try_emplace(after.path);
  staleness_.add(before, after);
  std::ranges::copy(newly_written(before, after), std::back_inserter(outcome_.written));
  std::ranges::copy(after.findings.notes, std::back_inserter(new_notes_));
  std::ranges::copy(after.findings.plans, std::back_inserter(new_plans_));
  take_old_findings(before, after);
}

void Review::add_merged(FileVersion other, const FileVersion& after, bool both_changed_it) {
  is_merge_ = true;
  if (both_changed_it) {
    staleness_.compare(other, after);
  }
  take_old_findings(other, after);
}

void Review::close_notes(const std::set<NoteId>& open) {
  std::map<std::pair<std::string_view, std::string_view>, std::uint64_t> oldest;
  for (const Note& note : new_notes_) {
    oldest.try_emplace({note.path, note.text}, note.id.revision);
  }
  std::set<NoteId> seen = open;
  for (Note& note : old_notes_) {
    if (!seen.insert(note.id).second) {
      continue;
    }
    // Two branches may each have opened the same note, as with a cherry-pick.
    const auto twin = oldest.find({note.path, note.text});
    const bool is_twin = is_merge_ && twin != oldest.end() && twin->second != note.id.revision;
    note.path = old_paths_.at(note.id);
    outcome_.events.push_back(
        {is_twin ? Event::kJoined : (note.loses_its_code ? Event::kRemoved : Event::kDone), note});
  }
}

void Review::follow_notes() {
  // If a merge finds two notes to be the same, the older one keeps its id.
  if (is_merge_) {
    std::ranges::stable_sort(old_notes_, {}, &Note::id);
  }
  const auto matches = match_notes(old_notes_, new_notes_);
  std::set<NoteId> open;
  std::uint64_t opened = 0;
  for (std::size_t i = 0; i < new_notes_.size(); ++i) {
    Note& note = new_notes_[i];
    const Note* old = matches[i] ? &old_notes_[*matches[i]] : nullptr;
    note.id = old != nullptr ? old->id : NoteId{revision_, ++opened};
    open.insert(note.id);
    outcome_.files[note.path].notes.push_back(note);

    // A merge reports no rewording or move, since those were reported on the branch.
    if (old == nullptr) {
      outcome_.events.push_back({Event::kOpened, note});
    } else if (!is_merge_ && std::tie(old->tag, old->owner, old->text) !=
                                 std::tie(note.tag, note.owner, note.text)) {
      outcome_.events.push_back({Event::kReworded, note});
    } else if (!is_merge_ && old_paths_.at(note.id) != note.path) {
      outcome_.events.push_back({Event::kMoved, note});
    }
  }
  close_notes(open);
}

void Review::follow_plans() {
  // Match plans by name and path first. A plan that is left over may have moved to another file, so
  // then match by name alone.
  using Key = std::pair<std::string, std::string>;
  std::multimap<Key, std::uint64_t> old;
  for (const Plan& plan : old_plans_) {
    old.emplace(Key(plan.name, plan.path), plan.since);
  }
  for (Plan& plan : new_plans_) {
    plan.since = revision_;
  }
  for (const bool in_place : {true, false}) {
    for (Plan& plan : new_plans_) {
      const auto found = old.lower_bound({plan.name, in_place ? plan.path : ""});
      if (plan.since == revision_ && found != old.end() && found->first.first == plan.name &&
          (!in_place || found->first.second == plan.path)) {
        plan.since = old.extract(found).mapped();
      }
    }
  }
  for (Plan& plan : new_plans_) {
    outcome_.files[plan.path].plans.push_back(std::move(plan));
  }
}

Outcome Review::finish(Surroundings& surroundings) {
  follow_notes();
  follow_plans();
  for (Flag& flag : staleness_.finish(surroundings, outcome_.files)) {
    outcome_.files[flag.path].flags.push_back(std::move(flag));
  }
  return std::move(outcome_);
}

}  // namespace flr::comments
