#include "flr-server/comments/index_file.h"

#include <array>
#include <cstring>

#include "lib/base/bytes.h"
#include "lib/base/error.h"

namespace flr::server {
namespace {

using namespace comments;

// There are no migrations. A release that changes these tables, or what the scanner finds, takes
// a new application id, and the file is built anew.
constexpr const char* kCommentTables = R"sql(
CREATE TABLE progress(uuid TEXT NOT NULL, revision INTEGER NOT NULL, id BLOB NOT NULL) STRICT;

-- A file's notes, plans and flags, wherever a revision's differ from its first parent's.
CREATE TABLE findings(
  path TEXT NOT NULL,
  revision INTEGER NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (path, revision)
) STRICT, WITHOUT ROWID;

CREATE INDEX findings_by_revision ON findings(revision);

-- The paths that have ever held a note, a plan or a flag.
CREATE TABLE holders(kind INTEGER, path TEXT, PRIMARY KEY (kind, path)) STRICT, WITHOUT ROWID;

-- Apart, so that a note that only shifts costs a few bytes. The number is a hash of the rest.
CREATE TABLE wordings(
  number INTEGER PRIMARY KEY,
  tag TEXT NOT NULL,
  owner TEXT NOT NULL,
  text TEXT NOT NULL
) STRICT;

CREATE TABLE events(
  opened INTEGER NOT NULL,    -- with `ordinal`, the note's id
  ordinal INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  kind INTEGER NOT NULL,
  path TEXT NOT NULL,
  line INTEGER NOT NULL,
  wording INTEGER NOT NULL,
  function TEXT NOT NULL,     -- these three tell a closed note when it comes back
  code_above INTEGER NOT NULL,
  code_below INTEGER NOT NULL,
  PRIMARY KEY (opened, ordinal, revision, kind)
) STRICT, WITHOUT ROWID;

CREATE INDEX events_by_revision ON events(revision);
CREATE INDEX events_by_wording ON events(wording, revision);

-- The files to look at again when a name comes back.
CREATE TABLE flagged(name TEXT, path TEXT, PRIMARY KEY (name, path)) STRICT, WITHOUT ROWID;

-- A row of each for the words and the comments that a version of a file gained.
CREATE TABLE versions(number INTEGER PRIMARY KEY, path TEXT NOT NULL) STRICT;
CREATE VIRTUAL TABLE code_words USING fts5(
  text, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '_'");
CREATE VIRTUAL TABLE comment_words USING fts5(
  text, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '_'");
)sql";

constexpr std::array kCommentSteps = {kCommentTables};
const sqlite::Schema kCommentSchema{"an index of comments", 0x464c4e38 /* "FLN8" */, kCommentSteps};

std::int64_t wording_number(const Note& note) {
  std::int64_t number = 0;
  std::memcpy(&number, sha256(note.tag + '\n' + note.owner + '\n' + note.text).data(),
              sizeof number);
  return number;
}

}  // namespace

IndexFile::IndexFile(const std::filesystem::path& path, sqlite::Database::Access access)
    : database(path, access) {
  if (access == sqlite::Database::Access::kCreate) {
    // A crash may lose the last revisions, which are then indexed again.
    database.execute("PRAGMA synchronous = NORMAL");
    database.migrate(kCommentSchema);
    database.execute(
        "PRAGMA journal_mode = WAL; PRAGMA cache_size = -8192; PRAGMA journal_size_limit = "
        "4194304");
  }
}

IndexFile::Progress IndexFile::progress() {
  const auto row = database.select_one<std::string, std::uint64_t, Id>(
      "SELECT uuid, revision, id FROM progress");
  if (!row) {
    return {};
  }
  const auto& [uuid, revision, id] = *row;
  return {uuid, revision, id};
}

void IndexFile::set_progress(const Progress& progress) {
  database.run("INSERT OR REPLACE INTO progress(rowid, uuid, revision, id) VALUES (1, ?, ?, ?)",
               progress.uuid, progress.revision, progress.id);
}

std::int64_t IndexFile::put_wording(const Note& note) {
  const std::int64_t number = wording_number(note);
  database.run("INSERT OR IGNORE INTO wordings(number, tag, owner, text) VALUES (?, ?, ?, ?)",
               number, note.tag, note.owner, note.text);
  return number;
}

void IndexFile::get_wording(std::int64_t number, Note& note) {
  auto row = database.select_one<std::string, std::string, std::string>(
      "SELECT tag, owner, text FROM wordings WHERE number = ?", number);
  if (row) {
    std::tie(note.tag, note.owner, note.text) = std::move(*row);
  }
}

std::string IndexFile::encode(const Findings& findings) {
  std::string bytes;
  if (findings.empty()) {
    return bytes;
  }
  const auto put = [&](std::initializer_list<std::uint64_t> numbers) {
    for (const std::uint64_t number : numbers) {
      put_varint(bytes, number);
    }
  };
  put({findings.notes.size(), findings.plans.size() + findings.former_plans.size(),
       findings.flags.size()});
  for (const Note& note : findings.notes) {
    put({note.line, note.id.revision, note.id.ordinal,
         static_cast<std::uint64_t>(put_wording(note))});
  }
  for (const std::vector<Plan>* plans : {&findings.plans, &findings.former_plans}) {
    for (const Plan& plan : *plans) {
      put({plan.line});
      put_sized(bytes, plan.name);
      put_sized(bytes, plan.full_name);
      put({static_cast<std::uint64_t>(plan.state), plan.since, plan.origin, plan.parameters,
           plan.content});
    }
  }
  for (const Flag& flag : findings.flags) {
    put({flag.line});
    put_sized(bytes, flag.name);
    put({flag.since, flag.origin, flag.is_local ? 1U : 0U});
    put({flag.likeness.text, flag.likeness.owner, flag.likeness.code});
  }
  return bytes;
}

Findings IndexFile::decode(std::string_view bytes, const std::string& path) {
  Findings findings;
  if (bytes.empty()) {
    return findings;
  }
  ByteReader in(bytes);
  const std::array counts{in.varint(), in.varint(), in.varint()};
  while (findings.notes.size() < counts[0]) {
    Note& note = findings.notes.emplace_back(Note{.path = path, .line = in.varint()});
    note.id = {in.varint(), in.varint()};
    get_wording(static_cast<std::int64_t>(in.varint()), note);
  }
  for (std::uint64_t i = 0; i < counts[1]; ++i) {
    Plan plan{path,
              in.varint(),
              std::string(in.sized()),
              std::string(in.sized()),
              static_cast<PlanState>(in.varint()),
              in.varint(),
              in.varint(),
              in.varint(),
              in.varint()};
    (plan.state == PlanState::kPlanned ? findings.plans : findings.former_plans)
        .push_back(std::move(plan));
  }
  while (findings.flags.size() < counts[2]) {
    findings.flags.push_back({path,
                              in.varint(),
                              std::string(in.sized()),
                              in.varint(),
                              in.varint(),
                              in.varint() != 0,
                              {in.varint(), in.varint(), in.varint()}});
  }
  return findings;
}

std::string IndexFile::stored_findings(const Ancestry& line, const std::string& path) {
  auto rows = database.select<std::uint64_t, std::string_view>(
      "SELECT revision, data FROM findings WHERE path = ? AND revision <= ? ORDER BY revision DESC",
      path, line.newest());
  for (const auto [revision, data] : rows) {
    if (line.contains(revision)) {
      return std::string(data);
    }
  }
  return "";
}

Findings IndexFile::findings(const Ancestry& line, const std::string& path) {
  return decode(sees(path) ? stored_findings(line, path) : "", path);
}

void IndexFile::for_each_file(const Ancestry& line, const PathSet& paths, FindingKind kind,
                              const std::function<void(Findings)>& take) {
  for (const std::string& root : paths.roots()) {
    auto rows = database.select<std::string>(
        "SELECT path FROM holders WHERE kind = ? AND path >= ? ORDER BY path", kind, root);
    for (const std::string& path : rows) {
      if (!path.starts_with(root)) {
        break;
      }
      if (is_within(path, root)) {
        take(findings(line, path));
      }
    }
  }
}

void IndexFile::add(std::uint64_t revision, const Ancestry& line, const Outcome& outcome) {
  for (const auto& [path, findings] : outcome.files) {
    if (const std::string data = encode(findings); data != stored_findings(line, path)) {
      database.run("INSERT INTO findings(path, revision, data) VALUES (?, ?, CAST(? AS BLOB))",
                   path, revision, data);
      for (const auto& [kind, count] :
           {std::pair(FindingKind::kNotes, findings.notes.size()),
            std::pair(FindingKind::kPlans, findings.plans.size() + findings.former_plans.size()),
            std::pair(FindingKind::kFlags, findings.flags.size())}) {
        if (count > 0) {
          database.run("INSERT OR IGNORE INTO holders(kind, path) VALUES (?, ?)", kind, path);
        }
      }
    }
    for (const Flag& flag : findings.flags) {
      if (!flag.is_local) {
        database.run("INSERT OR IGNORE INTO flagged(name, path) VALUES (?, ?)", flag.name, path);
      }
    }
  }
  for (const auto& [kind, note] : outcome.events) {
    database.run(
        "INSERT OR IGNORE INTO events(opened, ordinal, revision, kind, path, line, wording,"
        " function, code_above, code_below) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        note.id.revision, note.id.ordinal, revision, kind, note.path, note.line, put_wording(note),
        note.function, static_cast<std::int64_t>(note.code_above),
        static_cast<std::int64_t>(note.code_below));
  }
}

sqlite::TypedRows<std::string> IndexFile::paths_with_new_findings(std::uint64_t revision) {
  return database.select<std::string>("SELECT path FROM findings WHERE revision = ?", revision);
}

sqlite::TypedRows<std::string_view, std::string_view> IndexFile::flagged_names() {
  return database.select<std::string_view, std::string_view>("SELECT name, path FROM flagged");
}

template <typename... Values>
void IndexFile::read_events(const TakeEvent& take, const char* sql, const Values&... values) {
  auto rows =
      database.select<std::uint64_t, std::uint64_t, std::uint64_t, NoteEventKind, std::string,
                      std::uint64_t, std::int64_t, std::string, std::int64_t, std::int64_t>(
          sql, values...);
  for (auto [opened, ordinal, revision, kind, path, line, wording, function, above, below] : rows) {
    if (!sees(path)) {
      continue;
    }
    NoteEvent event{kind,
                    {.id = {opened, ordinal},
                     .path = std::move(path),
                     .line = line,
                     .function = std::move(function),
                     .code_above = static_cast<std::size_t>(above),
                     .code_below = static_cast<std::size_t>(below)}};
    get_wording(wording, event.note);
    take(revision, std::move(event));
  }
}

void IndexFile::for_each_event(const NoteId& note, const TakeEvent& take) {
  read_events(take,
              "SELECT opened, ordinal, revision, kind, path, line, wording, function, code_above,"
              " code_below FROM events WHERE opened = ? AND ordinal = ? ORDER BY revision, kind",
              note.revision, note.ordinal);
}

void IndexFile::for_each_ending(const TakeEvent& take) {
  read_events(take,
              "SELECT opened, ordinal, revision, kind, path, line, wording, function, code_above,"
              " code_below FROM events WHERE kind IN (?, ?, ?, ?)"
              " ORDER BY opened, ordinal, revision",
              NoteEventKind::kDone, NoteEventKind::kRemoved, NoteEventKind::kUntracked,
              NoteEventKind::kJoined);
}

void IndexFile::for_each_event_with(const Note& wording, const TakeEvent& take) {
  read_events(take,
              "SELECT opened, ordinal, revision, kind, path, line, wording, function, code_above,"
              " code_below FROM events WHERE wording = ?"
              " ORDER BY revision DESC, line",
              wording_number(wording));
}

void IndexFile::for_each_event_in(std::uint64_t revision, const TakeEvent& take) {
  read_events(take,
              "SELECT opened, ordinal, revision, kind, path, line, wording, function, code_above,"
              " code_below FROM events WHERE revision = ?",
              revision);
}

void IndexFile::add_words(const std::string& path, std::string_view code,
                          std::string_view comments) {
  if (code.empty() && comments.empty()) {
    return;
  }
  database.run("INSERT INTO versions(path) VALUES (?)", path);
  const std::uint64_t number = database.last_row();
  if (!code.empty()) {
    database.run("INSERT INTO code_words(rowid, text) VALUES (?, ?)", number, code);
  }
  if (!comments.empty()) {
    database.run("INSERT INTO comment_words(rowid, text) VALUES (?, ?)", number, comments);
  }
}

void IndexFile::search(Words words, const std::string& query,
                       const std::function<bool(std::string)>& take) {
  const char* sql = words == Words::kCode
                        ? "SELECT path FROM code_words(?) w"
                          " JOIN versions ON number = w.rowid ORDER BY w.rowid DESC"
                        : "SELECT path FROM comment_words(?) w"
                          " JOIN versions ON number = w.rowid ORDER BY w.rowid DESC";
  for (std::string path : database.select<std::string>(sql, query)) {
    if (sees(path) && !take(std::move(path))) {
      break;
    }
  }
}

}  // namespace flr::server
