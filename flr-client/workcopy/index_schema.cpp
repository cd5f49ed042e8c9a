#include "flr-client/workcopy/index_schema.h"

#include <array>

namespace flr::client {
namespace {

constexpr const char* kIndexFormat1 = R"sql(
-- `url` and `uuid` of the collection; `commit-key` while a commit's fate is unknown; the `user`
-- that the server last saw; `told`, the number of the last broken lock that was shown;
-- `unsynced-boot` and `unsynced-since`, which power_cut.h explains.
CREATE TABLE settings(name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Position and Tracked, in index.h and tracked.h, explain the columns of these two.
CREATE TABLE positions(
  slot INTEGER PRIMARY KEY,
  branch TEXT NOT NULL,
  revision INTEGER NOT NULL,
  id BLOB,
  committed INTEGER NOT NULL,
  view TEXT NOT NULL,
  merging INTEGER NOT NULL,
  draft TEXT NOT NULL,
  committed_id BLOB
) STRICT;

CREATE TABLE files(
  slot INTEGER NOT NULL,
  path TEXT NOT NULL,
  base BLOB,
  present INTEGER NOT NULL,
  ahead INTEGER NOT NULL,
  moved_from TEXT NOT NULL,
  conflict INTEGER NOT NULL,
  mine BLOB,
  theirs BLOB,
  beside TEXT NOT NULL,
  seen BLOB,
  size INTEGER NOT NULL,
  mtime INTEGER NOT NULL,
  ctime INTEGER NOT NULL,
  inode INTEGER NOT NULL,
  PRIMARY KEY (slot, path)
) STRICT, WITHOUT ROWID;
CREATE INDEX marked ON files(slot, path) WHERE base IS NULL OR NOT present OR ahead OR conflict;

CREATE TABLE kept(entry BLOB NOT NULL UNIQUE, content BLOB NOT NULL) STRICT;

-- What is left to do on the disk so that it matches `files`. See journal.h.
CREATE TABLE journal(
  path TEXT PRIMARY KEY,
  writes INTEGER NOT NULL,
  size INTEGER NOT NULL,
  mtime INTEGER NOT NULL,
  ctime INTEGER NOT NULL,
  inode INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- See undo_log.h. Each entry has the slot of its number in `files`, and in `positions` if its
-- command started or ended a merge or drafted a message.
CREATE TABLE undo(
  slot INTEGER PRIMARY KEY AUTOINCREMENT,
  command TEXT NOT NULL,
  time INTEGER NOT NULL
) STRICT;
CREATE TABLE undo_paths(
  slot INTEGER NOT NULL,
  path TEXT NOT NULL,
  restores INTEGER NOT NULL,
  PRIMARY KEY (slot, path)
) STRICT, WITHOUT ROWID;

-- Derived: the server's last answers to flr.listLocks and flr.ruleFiles.
CREATE TABLE locks(
  path TEXT PRIMARY KEY,
  user TEXT NOT NULL,
  branch TEXT NOT NULL,
  reason TEXT NOT NULL,
  created INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE rule_files(path TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;
)sql";

constexpr const char* kIndexFormat2 = R"sql(
-- New settings: `told-time` goes with `told`; `copy` is the id that the server knows this copy by.
ALTER TABLE positions ADD merging_id BLOB;
ALTER TABLE positions ADD backs_out BLOB NOT NULL DEFAULT x'';  -- ids, one after the other

ALTER TABLE files ADD base_revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE files ADD doubts_base INTEGER NOT NULL DEFAULT 0;
ALTER TABLE files ADD left_out INTEGER NOT NULL DEFAULT 0;
ALTER TABLE files ADD picked BLOB;
ALTER TABLE files ADD conflict_base BLOB;
ALTER TABLE files ADD other_path TEXT NOT NULL DEFAULT '';
UPDATE files SET base_revision = (SELECT committed FROM positions WHERE slot = 0)
  WHERE slot = 0 AND ahead;
DROP INDEX marked;
CREATE INDEX marked ON files(slot, path)
  WHERE base IS NULL OR NOT present OR ahead OR conflict OR left_out;

ALTER TABLE locks ADD copy TEXT NOT NULL DEFAULT '';
ALTER TABLE locks ADD place TEXT NOT NULL DEFAULT '';

-- See Index::lineage(). After a restore, it shows where the server's history and ours part.
CREATE TABLE lineage(number INTEGER PRIMARY KEY, id BLOB) STRICT;
)sql";

constexpr const char* kIndexFormat3 = R"sql(
-- See kept_folder.h. While a commit's fate is unknown, `sent` is the `base` that success would give.
-- In `journal` and `undo_paths`, the path of such a folder ends in '/'.
CREATE TABLE folders(
  path TEXT PRIMARY KEY,
  base INTEGER NOT NULL,
  present INTEGER NOT NULL,
  sent INTEGER
) STRICT, WITHOUT ROWID;
)sql";

constexpr const char* kIndexFormat4 = R"sql(
-- What the file held when the step was planned. See JournalStep.
ALTER TABLE journal ADD content BLOB;
)sql";

constexpr const char* kIndexFormat5 = R"sql(
-- Derived from `files` and from the disk. See folder_cache.h.
CREATE TABLE folder_records(path TEXT NOT NULL UNIQUE, record BLOB NOT NULL) STRICT;
)sql";

constexpr std::array kIndexSteps = {kIndexFormat1, kIndexFormat2, kIndexFormat3, kIndexFormat4,
                                    kIndexFormat5};

}  // namespace

const sqlite::Schema kIndexSchema{"a working copy's index", 0x464c5249 /* "FLRI" */, kIndexSteps};

}  // namespace flr::client
