// Calls about notes, planned functions and stale comments. docs/comments.md says what those are.
//
// Each call waits up to 2 seconds for the index to reach its revision, and fails with kIndexing if
// it does not.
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
  std::string owner;  // As written. `owners` has the names in it.
  std::string text;   // All of its lines, joined by spaces.
  // The revision that opened it. `author` and `time` are that revision's.
  std::uint64_t opened = 0;
  std::string author;
  std::int64_t time = 0;
  std::uint64_t closed = 0;  // The revision that closed it, or 0 while it is open.
  std::optional<comments::NoteEventKind> how;  // How it was closed: see closes_note().
  // The author and time of the revision `closed`.
  std::string closed_by;
  std::int64_t closed_time = 0;
  std::vector<std::string> owners;
  FLR_FIELDS(id, path, line, tag, owner, text, opened, author, time, closed, how, closed_by,
             closed_time, owners)
};

// Lists the open notes by path and line or, with `closed`, the closed notes, newest first.
struct ListNotes {
  static constexpr std::string_view kName = "flr.listNotes";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::vector<std::string> paths;  // If not empty, only the notes in or below these paths.
  // If not empty, only the notes with these tags, and with this among their owners. Both ignore
  // letter case.
  std::vector<std::string> tags;
  std::string owner;
  bool closed = false;
  std::uint64_t offset = 0;
  std::uint64_t limit = 0;
  std::string user;  // Only the notes that this user owns, or opened without naming an owner.
  // Set this if the caller can do without the answer. The call then waits only briefly for the
  // index.
  bool is_aside = false;
  FLR_FIELDS(revision, paths, tags, owner, closed, offset, limit, user, is_aside)
  struct Reply {
    std::vector<NoteInfo> items;
    std::uint64_t total = 0;
    FLR_FIELDS(items, total)
  };
};

// The numbers of notes that have one tag, or one owner.
struct NoteCount {
  std::string name;
  std::uint64_t open = 0;
  std::uint64_t closed = 0;
  FLR_FIELDS(name, open, closed)
};

// How many notes were opened and closed in one period of time.
struct NotePeriod {
  std::int64_t start = 0;
  std::uint64_t opened = 0;
  std::uint64_t closed = 0;
  FLR_FIELDS(start, opened, closed)
};

// Counts the notes, both open and closed, that pass the filters of ListNotes.
struct SumUpNotes : ListNotes {
  static constexpr std::string_view kName = "flr.sumUpNotes";
  struct Reply {
    std::uint64_t open = 0;
    std::uint64_t closed = 0;
    // 40 periods of equal length, ending with the last event. Empty if there are no notes.
    std::vector<NotePeriod> periods;
    // Of the call's filters, only `paths` applies to these two.
    std::vector<NoteCount> tags;
    std::vector<NoteCount> owners;
    FLR_FIELDS(open, closed, periods, tags, owners)
  };
};

// One thing that happened to a note, and the note as it was afterwards.
struct NoteStep {
  comments::NoteEventKind event{};
  std::uint64_t revision = 0;
  std::string branch;
  std::string author;
  std::int64_t time = 0;
  NoteInfo note;
  FLR_FIELDS(event, revision, branch, author, time, note)
};

// Lists the history of one note on every branch, oldest first.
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
  std::uint64_t since = 0;  // The revision that first planned it.
  std::string full_name;    // With its class, as in "Motor::run".
  FLR_FIELDS(path, line, name, since, full_name)
};

// Lists the planned functions: those whose body is still only comments.
struct ListPlans {
  static constexpr std::string_view kName = "flr.listPlans";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::vector<std::string> paths;
  std::uint64_t offset = 0;
  std::uint64_t limit = 0;
  bool lists_written = false;  // Lists the functions that `written` counts instead.
  FLR_FIELDS(revision, paths, offset, limit, lists_written)
  struct Reply {
    std::vector<PlanInfo> items;
    std::uint64_t total = 0;
    // How many functions were once planned, and have code in this revision.
    std::uint64_t written = 0;
    std::uint64_t planned = 0;
    FLR_FIELDS(items, total, written, planned)
  };
};

struct StaleInfo {
  std::string path;
  std::uint64_t line = 0;
  std::vector<std::string> names;  // The names that it mentions, and that are gone from the code.
  std::vector<std::uint64_t> revisions;  // For each name, the revision that removed it.
  // The comment as it is written, with its markers and without its indentation. Lines end in LF.
  // A very long one is cut short, and then ends in "…". Empty if the file cannot be read any more.
  std::string text;
  FLR_FIELDS(path, line, names, revisions, text)
};

// Lists the stale comments.
struct ListStale {
  static constexpr std::string_view kName = "flr.listStale";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::vector<std::string> paths;
  bool dismissed = false;  // Lists the dismissed comments instead of the others.
  std::uint64_t offset = 0;
  std::uint64_t limit = 0;
  FLR_FIELDS(revision, paths, dismissed, offset, limit)
  struct Reply {
    std::vector<StaleInfo> items;
    std::uint64_t total = 0;
    FLR_FIELDS(items, total)
  };
};

// Marks a comment as not stale, on every branch and wherever the comment moves. If another name
// that it mentions is removed later, it is flagged again.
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

// Byte offsets in a text. `end` is not included.
struct TextMark {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  FLR_FIELDS(begin, end)
};

struct CommentMatch {
  std::string path;
  std::uint64_t line = 0;
  std::string text;             // That line as written, or the part of it around the match.
  std::vector<TextMark> marks;  // Where `text` has the words, in order and without overlap.
  FLR_FIELDS(path, line, text, marks)
};

// Finds the comments in which each word of `text` starts a word or a part of one, ignoring letter
// case. The results are sorted by path and line. A search that takes long ends its page early, so
// a page may be empty and still have a next one.
struct SearchComments {
  static constexpr std::string_view kName = "flr.searchComments";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::string text;
  std::vector<std::string> paths;
  std::string after;  // The `next` of the previous page.
  std::uint64_t limit = 0;
  FLR_FIELDS(revision, text, paths, after, limit)
  struct Reply {
    std::vector<CommentMatch> matches;
    std::string next;  // Empty on the last page.
    FLR_FIELDS(matches, next)
  };
};

// A name that uncommitted changes remove from some files. The server fills in the last two fields.
struct NameInfo {
  std::string name;
  bool was_defined = false;   // It was defined there, as a function, type or macro.
  bool is_mentioned = false;  // A comment in those files mentions it.
  bool is_used = false;       // Code in other files still has it.
  // If it was defined and is no longer used: the files whose comments may mention it.
  std::vector<std::string> mentioned_in;
  FLR_FIELDS(name, was_defined, is_mentioned, is_used, mentioned_in)
};

// Asks where else some names occur, so that a client can find the comments that its uncommitted
// work makes stale. A name that the server has no time to look up counts as used.
struct LookUpNames {
  static constexpr std::string_view kName = "flr.lookUpNames";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::vector<NameInfo> names;
  std::vector<std::string> changed;  // The files that the client has changed, which are skipped.
  FLR_FIELDS(revision, names, changed)
  struct Reply {
    std::vector<NameInfo> names;
    FLR_FIELDS(names)
  };
};

// Drops the index of comments. The server then rebuilds it.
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
