// Calls about notes, planned functions and stale comments. docs/comments.md says what those are.
//
// Each waits up to 2 seconds for the index to reach its revision, and then fails with kIndexing.
#pragma once

#include <string>
#include <vector>

#include "lib/api/call.h"
#include "lib/comments/note_event_kind.h"

namespace flr::api {

struct NoteInfo {
  std::string id;
  std::string path;
  std::uint64_t line = 0;
  std::string tag;
  std::string owner;
  std::string text;
  std::uint64_t opened = 0;  // A revision, with its author and time.
  std::string author;
  std::int64_t time = 0;
  std::uint64_t closed = 0;                    // 0 while it is open.
  std::optional<comments::NoteEventKind> how;  // How it was closed: kDone or kRemoved.
  FLR_FIELDS(id, path, line, tag, owner, text, opened, author, time, closed, how)
};

// Open ones by path and line, or closed ones newest first.
struct ListNotes {
  static constexpr std::string_view kName = "flr.listNotes";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::vector<std::string> paths;  // Only in or below these, if there are any.
  std::vector<std::string> tags;   // The same. These two match in any letter case.
  std::string owner;
  bool closed = false;
  std::uint64_t offset = 0;
  std::uint64_t limit = 0;
  std::string user;       // Only those that they own, or opened without naming an owner.
  bool is_aside = false;  // Waits only a moment for the index.
  FLR_FIELDS(revision, paths, tags, owner, closed, offset, limit, user, is_aside)
  struct Reply {
    std::vector<NoteInfo> items;
    std::uint64_t total = 0;
    FLR_FIELDS(items, total)
  };
};

struct NoteCount {
  std::string name;
  std::uint64_t open = 0;
  FLR_FIELDS(name, open)
};

struct NotePeriod {
  std::int64_t start = 0;
  std::uint64_t opened = 0;
  std::uint64_t closed = 0;
  FLR_FIELDS(start, opened, closed)
};

// Of the notes that the same filters pass, open or closed.
struct SumUpNotes : ListNotes {
  static constexpr std::string_view kName = "flr.sumUpNotes";
  struct Reply {
    std::uint64_t open = 0;
    std::uint64_t closed = 0;
    std::vector<NotePeriod>
        periods;                  // 40 of equal length, up to the last event. None without notes.
    std::vector<NoteCount> tags;  // These two heed only `paths`.
    std::vector<NoteCount> owners;
    FLR_FIELDS(open, closed, periods, tags, owners)
  };
};

// One thing that happened to a note, and the note as that left it.
struct NoteStep {
  comments::NoteEventKind event{};
  std::uint64_t revision = 0;
  std::string branch;
  std::string author;
  std::int64_t time = 0;
  NoteInfo note;
  FLR_FIELDS(event, revision, branch, author, time, note)
};

// On every branch, oldest first.
struct NoteStory {
  static constexpr std::string_view kName = "flr.noteStory";
  static constexpr Need kNeed = Need::kRead;
  std::string id;
  FLR_FIELDS(id)
  struct Reply {
    std::vector<NoteStep> steps;
    FLR_FIELDS(steps)
  };
};

struct PlanInfo {
  std::string path;
  std::uint64_t line = 0;
  std::string name;
  std::uint64_t since = 0;
  FLR_FIELDS(path, line, name, since)
};

struct ListPlans {
  static constexpr std::string_view kName = "flr.listPlans";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::vector<std::string> paths;
  std::uint64_t offset = 0;
  std::uint64_t limit = 0;
  FLR_FIELDS(revision, paths, offset, limit)
  struct Reply {
    std::vector<PlanInfo> items;
    std::uint64_t total = 0;
    std::uint64_t written = 0;  // How many more were once planned, and then written.
    FLR_FIELDS(items, total, written)
  };
};

struct StaleInfo {
  std::string path;
  std::uint64_t line = 0;
  std::vector<std::string> names;
  std::vector<std::uint64_t> revisions;  // That removed each.
  FLR_FIELDS(path, line, names, revisions)
};

struct ListStale {
  static constexpr std::string_view kName = "flr.listStale";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::vector<std::string> paths;
  bool dismissed = false;  // Those, instead of the others.
  std::uint64_t offset = 0;
  std::uint64_t limit = 0;
  FLR_FIELDS(revision, paths, dismissed, offset, limit)
  struct Reply {
    std::vector<StaleInfo> items;
    std::uint64_t total = 0;
    FLR_FIELDS(items, total)
  };
};

// Holds for that comment on every branch, wherever it moves. A name that goes later is flagged
// anew.
struct DismissStale {
  static constexpr std::string_view kName = "flr.dismissStale";
  static constexpr Need kNeed = Need::kWrite;
  std::uint64_t revision = 0;
  std::string path;
  std::uint64_t line = 0;
  bool restore = false;  // Takes a dismissal back.
  FLR_FIELDS(revision, path, line, restore)
  using Reply = Done;
};

struct CommentMatch {
  std::string path;
  std::uint64_t line = 0;
  std::string text;  // Of that line.
  FLR_FIELDS(path, line, text)
};

// The comments in which each word of `text` starts a word, in any letter case. By path and line.
struct SearchComments {
  static constexpr std::string_view kName = "flr.searchComments";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::string text;
  std::vector<std::string> paths;
  std::string after;  // The `next` of the previous page.
  FLR_FIELDS(revision, text, paths, after)
  struct Reply {
    std::vector<CommentMatch> matches;
    std::string next;  // Empty at the end.
    FLR_FIELDS(matches, next)
  };
};

// A name that some files are about to lose.
struct NameInfo {
  std::string name;
  bool was_defined = false;               // As a function, type or macro.
  bool is_mentioned = false;              // By a comment in those files.
  bool is_used = false;                   // The answers: whether other code has it,
  std::vector<std::string> mentioned_in;  // and if not, whose comments may name what was defined.
  FLR_FIELDS(name, was_defined, is_mentioned, is_used, mentioned_in)
};

// For the review of uncommitted work. A name that there is no time for counts as used.
struct LookUpNames {
  static constexpr std::string_view kName = "flr.lookUpNames";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::vector<NameInfo> names;
  std::vector<std::string> changed;  // Paths to pass over.
  FLR_FIELDS(revision, names, changed)
  struct Reply {
    std::vector<NameInfo> names;
    FLR_FIELDS(names)
  };
};

// Drops the index, which then builds itself anew.
struct Reindex {
  static constexpr std::string_view kName = "flr.reindex";
  static constexpr Need kNeed = Need::kAdmin;
  FLR_FIELDS()
  struct Reply {
    std::uint64_t revisions = 0;
    FLR_FIELDS(revisions)
  };
};

}  // namespace flr::api
