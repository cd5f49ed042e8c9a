// One connection to index/NAME.db, the index of a collection's comments. Owns all of that file's
// tables. They are derived from the revisions, and can always be rebuilt.
// Threads: one at a time.
#pragma once

#include <filesystem>
#include <functional>

#include "flr-server/accounts/sight.h"
#include "flr-server/store/graph.h"
#include "lib/comments/review.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/sqlite/database.h"

namespace flr::server {

class IndexFile {
 public:
  // `access` is kCreate for the one writer, or kRead. With kCreate, throws kCorrupt or kNewerFormat
  // if the file cannot be used and has to be rebuilt.
  IndexFile(const std::filesystem::path& path, sqlite::Database::Access access);

  sqlite::Database database;  // For transactions and error handling, not for SQL.
  // If set, findings, events and matches of words are given only for the files that it sees.
  const Sight* sight = nullptr;

  // The index covers all revisions up to `revision`. The collection's uuid and that revision's id
  // show which history it was built from.
  struct Progress {
    std::string uuid;
    std::uint64_t revision = 0;
    Id id;
  };
  Progress progress();
  void set_progress(const Progress& progress);

  // The notes, plans and stale-comment flags of one file in one revision. `line` is
  // History::first_parents() of that revision.
  comments::Findings findings(const Ancestry& line, const std::string& path);
  // These numbers are stored in the file.
  enum class FindingKind { kNotes = 0, kPlans = 1, kFlags = 2 };
  // Calls `take` with findings() of each file in `paths` that has ever had a finding of that kind,
  // in byte order of the paths.
  void for_each_file(const Ancestry& line, const PathSet& paths, FindingKind kind,
                     const std::function<void(comments::Findings)>& take);
  // Stores the review of a revision. `line` is History::first_parents() of its first parent.
  void add(std::uint64_t revision, const Ancestry& line, const comments::Outcome& outcome);

  // An event is something that a revision, on any branch, did to a note.
  using TakeEvent = std::function<void(std::uint64_t revision, comments::NoteEvent)>;
  // All events of one note, oldest first.
  void for_each_event(const comments::NoteId& note, const TakeEvent& take);
  // The events that closed any note or joined it to another, by note and then oldest first.
  void for_each_ending(const TakeEvent& take);
  // The events at which a note had the same tag, owner and text as `wording`, newest first.
  void for_each_event_with(const comments::Note& wording, const TakeEvent& take);
  // All events of one revision.
  void for_each_event_in(std::uint64_t revision, const TakeEvent& take);

  // The paths whose findings in `revision` differ from those in its first parent.
  sqlite::TypedRows<std::string> paths_with_new_findings(std::uint64_t revision);
  // Rows of (name, path), for each file in which a comment was ever flagged for that name.
  sqlite::TypedRows<std::string_view, std::string_view> flagged_names();

  // There are two full-text indexes, of the words that each file has ever had in its code and in
  // its comments. A match therefore does not prove that the file still has the word.
  enum class Words { kCode, kComments };
  void add_words(const std::string& path, std::string_view code, std::string_view comments);
  // Calls `take` with each matching path, most recently changed first, until it returns false. A
  // path may come more than once. `query` is in the syntax of SQLite's FTS5.
  void search(Words words, const std::string& query,
              const std::function<bool(std::string path)>& take);

 private:
  // Runs a query for all columns of `events`, in the order of the table.
  template <typename... Values>
  void read_events(const TakeEvent& take, const char* sql, const Values&... values);
  [[nodiscard]] bool sees(std::string_view path) const {
    return sight == nullptr || sight->sees(path);
  }
  // Returns the findings in their encoded form.
  std::string stored_findings(const Ancestry& line, const std::string& path);
  std::string encode(const comments::Findings& findings);
  comments::Findings decode(std::string_view bytes, const std::string& path);
  // A wording is a note's tag, owner and text. Each is stored once, under the number returned here.
  std::int64_t put_wording(const comments::Note& note);
  void get_wording(std::int64_t number, comments::Note& note);
};

}  // namespace flr::server
