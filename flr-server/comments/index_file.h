// index/NAME.db: what is known about one collection's comments. All of it is derived.
// Threads: one at a time, like its connection.
#pragma once

#include <filesystem>
#include <functional>

#include "flr-server/store/graph.h"
#include "lib/comments/review.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/sqlite/database.h"

namespace flr::server {

class IndexFile {
 public:
  // With kCreate, throws kCorrupt or kNewerFormat if the file has to be started afresh.
  IndexFile(const std::filesystem::path& path, sqlite::Database::Access access);

  sqlite::Database database;

  // The last revision that it covers, and all before that.
  struct Progress {
    std::string uuid;
    std::uint64_t revision = 0;
    Id id;
  };
  Progress progress();
  void set_progress(const Progress& progress);

  // `line` is a revision with its first parent, and that one's, and so on.
  comments::Findings findings(const Ancestry& line, const std::string& path);
  // In byte order of the paths, for those that may hold that kind. The index stores these numbers.
  enum class FindingKind { kNotes = 0, kPlans = 1, kFlags = 2 };
  void for_each_file(const Ancestry& line, const PathSet& paths, FindingKind kind,
                     const std::function<void(comments::Findings)>& take);
  // `line` is that of the revision's first parent.
  void add(std::uint64_t revision, const Ancestry& line, const comments::Outcome& outcome);

  // Oldest first for each note: all events of one, or those that closed any.
  using TakeEvent = std::function<void(std::uint64_t revision, comments::NoteEvent)>;
  void for_each_event(const comments::NoteId& note, const TakeEvent& take);
  void for_each_closing(const TakeEvent& take);
  void for_each_event_in(std::uint64_t revision, const TakeEvent& take);

  // Rows of (revision, path), one for each planned function that got its code, on any branch.
  sqlite::TypedRows<std::uint64_t, std::string_view> written_plans();
  // Rows of (name, path), for each file in which a comment was ever flagged for that name.
  sqlite::TypedRows<std::string_view, std::string_view> flagged_names();

  // Two full-text indexes of what files have ever held. Either may name paths that no longer do.
  enum class Words { kCode, kComments };
  void add_words(const std::string& path, std::string_view code, std::string_view comments);
  // `query` is in FTS5's syntax. Newest first, until `take` returns false; a path may repeat.
  void search(Words words, const std::string& query,
              const std::function<bool(std::string path)>& take);

 private:
  // Runs a query for all columns of `events`, in the order of the table.
  template <typename... Values>
  void read_events(const TakeEvent& take, const char* sql, const Values&... values);
  std::string stored_findings(const Ancestry& line, const std::string& path);
  std::string encode(const comments::Findings& findings);
  comments::Findings decode(std::string_view bytes, const std::string& path);
  std::int64_t put_wording(const comments::Note& note);
  void get_wording(std::int64_t number, comments::Note& note);
};

}  // namespace flr::server
