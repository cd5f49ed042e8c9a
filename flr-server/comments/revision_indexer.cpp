#include "flr-server/comments/revision_indexer.h"

#include <deque>
#include <unordered_set>

#include "flr-server/comments/note_returns.h"
#include "flr-server/store/path_history.h"
#include "lib/base/text.h"
#include "lib/comments/search.h"
#include "lib/content/tree_diff.h"

namespace flr::server {
namespace {

using namespace comments;

// The old path of each file to review, by its new one.
using Files = std::map<std::string, std::string>;

// The source and settings files in which two trees differ.
std::set<std::string> differing_paths(Collection& collection, const Id& from, const Id& to) {
  std::set<std::string> paths;
  collection.read([&](Store& store) {
    diff_trees(store.objects, from, to, PathSet(), "", [&](Change change) {
      if (could_be_source(change.path) || holds_settings(change.path)) {
        paths.insert(paths.end(), std::move(change.path));
      }
      return true;
    });
  });
  return paths;
}

// The ids of a file's notes, plans and flags, which stay the same when their lines shift.
std::set<std::pair<std::uint64_t, std::uint64_t>> identities(const Findings& findings) {
  std::set<std::pair<std::uint64_t, std::uint64_t>> all;
  for (const std::vector<Plan>* plans : {&findings.plans, &findings.former_plans}) {
    for (const Plan& plan : *plans) {
      all.emplace(plan.since, plan.origin);
    }
  }
  for (const Note& note : findings.notes) {
    all.emplace(note.id.revision, note.id.ordinal);
  }
  for (const Flag& flag : findings.flags) {
    all.emplace(flag.since, flag.origin);
  }
  return all;
}

// Adds the words and comments that the file has gained to the full-text indexes.
void index_words(IndexFile& index, const Source* before, const FileVersion& after) {
  constexpr std::size_t kMaxWordBytes = 100;
  const Source& source = *after.source;
  std::string code;
  if (source.language.style != Style::kNone) {
    for (const auto& [word, is_name] : source.words()) {
      if (word.size() <= kMaxWordBytes && (before == nullptr || !before->words().contains(word))) {
        code.append(word).push_back(' ');
      }
    }
  }
  std::unordered_set<std::string_view> old_comments;
  for (const Comment& comment :
       before != nullptr ? std::span(before->comments) : std::span<const Comment>()) {
    old_comments.insert(before->text_of(comment));
  }
  std::string new_comments;
  for (const Comment& comment : source.comments) {
    if (!old_comments.contains(source.text_of(comment))) {
      new_comments.append(source.text_of(comment)).push_back('\n');
    }
  }
  index.add_words(after.path, code, indexed_words(new_comments));
}

// The review of one revision against its parents.
class RevisionReview {
 public:
  RevisionReview(Collection& collection, IndexFile& index, RevisionFiles& now,
                 std::deque<RevisionFiles>& parents)
      : collection_(collection),
        index_(index),
        now_(now),
        first_(parents.front()),
        parents_(parents),
        review_(now.revision) {}

  std::optional<Outcome> run(const std::set<std::string>& changed, const std::stop_token& stop) {
    const Files files = files_to_review(changed);
    for (const auto& [path, old_path] : files) {
      first_.changed.insert({path, old_path});
      expect_flags(path, old_path);
    }
    if (!had_plans(files)) {
      review_.expect_no_plans();
    }
    for (const auto& [path, old_path] : files) {
      if (stop.stop_requested()) {
        return std::nullopt;
      }
      add_file(path, old_path);
    }
    add_files_whose_name_is_back();
    Outcome outcome = review_.finish(first_);
    const Ancestry past =
        collection_.read([&](Store& store) { return store.history.ancestry(now_.revision); });
    if (parents_.size() > 1) {
      drop_events_from_merged_branches(past, outcome);
    }
    mark_untracked_notes(outcome);
    reopen_notes(index_, first_, past, outcome);
    return outcome;
  }

 private:
  Files files_to_review(const std::set<std::string>& changed) {
    Files files;
    for (const std::string& path : changed) {
      files.emplace(path, path);
    }
    collection_.read([&](Store& store) {
      for (const auto& [path, old_path] : store.renames.moves_in(now_.revision)) {
        if (files.contains(path) && files.erase(old_path) > 0) {
          files[path] = old_path;
        }
      }
    });

    // New settings may take files in or out, or find other notes in them.
    if (now_.settings != first_.settings) {
      for (const std::string& path : differing_paths(collection_, Id(), now_.tree)) {
        if (now_.settings->covers(path) != first_.settings->covers(path) ||
            now_.settings->tags != first_.settings->tags) {
          files.emplace(path, path);
        }
      }
    }

    // A merge can also close or double what only another parent has.
    for (auto other = parents_.begin() + 1; other != parents_.end(); ++other) {
      const Id base = collection_.read([&](Store& store) {
        const auto bases = store.history.merge_bases({first_.revision}, {other->revision});
        return store.history.tree(bases.empty() ? 0 : bases[0]);
      });
      std::set<std::string> paths = differing_paths(collection_, other->tree, now_.tree);
      paths.merge(differing_paths(collection_, base, other->tree));
      paths.merge(paths_with_news_in(*other));
      for (const std::string& path : paths) {
        if (!changed.contains(path) &&
            identities(other->stored_findings(path)) != identities(first_.stored_findings(path))) {
          files.emplace(path, path);
        }
      }
    }
    return files;
  }

  // The paths whose findings a merged branch has changed. Their content may be as it was, if the
  // branch changed the settings, or planned a function and took that back.
  std::set<std::string> paths_with_news_in(const RevisionFiles& other) {
    std::set<std::string> paths;
    collection_.read([&](Store& store) {
      const Ancestry known = store.history.ancestry(first_.revision);
      for (std::uint64_t revision = other.revision; revision != 0 && !known.contains(revision);) {
        for (std::string path : index_.paths_with_new_findings(revision)) {
          paths.insert(std::move(path));
        }
        const std::vector<std::uint64_t> parents = store.history.parents(revision);
        revision = parents.empty() ? 0 : parents.front();
      }
    });
    return paths;
  }

  bool had_plans(const Files& files) {
    for (RevisionFiles& parent : parents_) {
      for (const auto& [path, old_path] : files) {
        if (parent.stored_findings(path).has_plans_or_former_ones() ||
            (old_path != path && parent.stored_findings(old_path).has_plans_or_former_ones())) {
          return true;
        }
      }
    }
    return false;
  }

  // The file's path in one parent. A merged parent may have it under the new name or the old.
  static const std::string& name_in(RevisionFiles& parent, const std::string& path,
                                    const std::string& old_path) {
    return path == old_path || parent.entry(path) ? path : old_path;
  }

  void expect_flags(const std::string& path, const std::string& old_path) {
    for (RevisionFiles& parent : parents_) {
      std::vector<Flag> flags = parent.stored_findings(name_in(parent, path, old_path)).flags;
      for (Flag& flag : flags) {
        flag.path = path;
      }
      review_.expect(flags);
    }
  }

  void add_file(const std::string& path, const std::string& old_path) {
    const FileVersion after = FileVersion::of(path, now_.source(path), now_.settings->tags);
    FileVersion before = first_.read(old_path);
    if (after.source) {
      index_words(index_, old_path == path ? before.source.get() : nullptr, after);
    } else if (now_.entry(path)) {
      // Its names are still there, although it is no longer scanned.
      before.source.reset();
    }
    review_.add(before, after);
    for (auto other = parents_.begin() + 1; other != parents_.end(); ++other) {
      const std::string& name = name_in(*other, path, old_path);
      const std::optional<Entry> entry = now_.entry(path);
      const bool both_changed_it =
          after.source && entry != other->entry(name) && entry != first_.entry(old_path);
      review_.add_merged(other->read(name), after, both_changed_it);
    }
  }

  // A comment is no longer stale if the name that it mentions has come back into the code, so its
  // file needs a review although it has not changed.
  void add_files_whose_name_is_back() {
    std::set<std::string> paths;
    for (const auto [name, path] : index_.flagged_names()) {
      if (review_.is_in_changed_code(name) && !first_.changed.contains(path)) {
        const std::vector<Flag> flags = first_.stored_findings(std::string(path)).flags;
        if (std::ranges::find(flags, name, &Flag::name) != flags.end()) {
          paths.emplace(path);
        }
      }
    }
    for (const std::string& path : paths) {
      first_.changed.insert(path);
      const FileVersion file = first_.read(path);
      review_.expect(file.findings.flags);
      review_.add(file, file);
    }
  }

  // A merge must not report again what a merged branch has already closed.
  void drop_events_from_merged_branches(const Ancestry& past, Outcome& outcome) {
    const auto ends_note = [](const NoteEvent& event) {
      return event.closes() || event.kind == NoteEventKind::kJoined;
    };
    std::erase_if(outcome.events, [&](const NoteEvent& event) {
      bool has_ended = false;
      index_.for_each_event(event.note.id, [&](std::uint64_t revision, const NoteEvent& earlier) {
        if (past.contains(revision)) {
          has_ended = ends_note(earlier) || (has_ended && !opens_note(earlier.kind));
        }
      });
      return has_ended && ends_note(event);
    });
  }

  // Nobody has dealt with a note that is still in its file, but no longer counts as a note.
  void mark_untracked_notes(Outcome& outcome) {
    std::map<std::string, std::vector<NoteEvent*>> closings_by_path;
    for (NoteEvent& event : outcome.events) {
      if (event.closes()) {
        closings_by_path[event.note.path].push_back(&event);
      }
    }
    std::map<std::string, std::string> new_paths;
    collection_.read([&](Store& store) {
      for (const auto& [path, old_path] : store.renames.moves_in(now_.revision)) {
        if (closings_by_path.contains(old_path)) {
          new_paths[old_path] = path;
        }
      }
    });
    for (const auto& [old_path, closings] : closings_by_path) {
      mark_untracked_in(new_paths.contains(old_path) ? new_paths[old_path] : old_path, closings);
    }
  }

  void mark_untracked_in(const std::string& path, const std::vector<NoteEvent*>& closings) {
    const auto source = now_.source(path);
    const bool is_excluded = !source && now_.entry(path);
    Tags dropped;
    for (const NoteEvent* event : closings) {
      if (!now_.settings->tags.contains(event->note.tag)) {
        dropped.insert(event->note.tag);
      }
    }
    std::set<std::string> first_lines;
    if (source && !dropped.empty()) {
      for (const Note& note : find_notes(*source, path, dropped)) {
        first_lines.insert(note.first_line);
      }
    }
    for (NoteEvent* event : closings) {
      if (is_excluded ||
          (dropped.contains(event->note.tag) && first_lines.contains(event->note.first_line))) {
        event->kind = NoteEventKind::kUntracked;
      }
    }
  }

  Collection& collection_;
  IndexFile& index_;
  RevisionFiles& now_;
  RevisionFiles& first_;
  std::deque<RevisionFiles>& parents_;
  Review review_;
};

}  // namespace

bool RevisionIndexer::add(std::uint64_t revision, const std::stop_token& stop) {
  std::vector<std::uint64_t> numbers;
  Id tree;
  collection_.read([&](Store& store) {
    numbers = store.history.revision(revision).parents;
    tree = store.history.tree(revision);
  });
  std::deque<RevisionFiles> parents;
  for (const std::uint64_t parent : numbers.empty() ? std::vector<std::uint64_t>{0} : numbers) {
    parents.emplace_back(collection_, index_, sources_, parent, settings_.find(parent));
  }
  const std::set<std::string> changed = differing_paths(collection_, parents[0].tree, tree);
  RevisionFiles now(collection_, index_, sources_, revision,
                    std::ranges::any_of(changed, holds_settings) ? nullptr : parents[0].settings);
  settings_.insert(revision, now.settings, 1);

  const std::optional<Outcome> outcome =
      RevisionReview(collection_, index_, now, parents).run(changed, stop);
  if (outcome) {
    index_.add(revision, parents[0].line, *outcome);
  }
  return outcome.has_value();
}

}  // namespace flr::server
