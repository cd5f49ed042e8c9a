#include "flr-server/store/schema.h"

#include <array>

namespace flr::server {
namespace {

constexpr const char* kCollectionFormat1 = R"sql(
-- Truth. Facts about the collection: `uuid`, and `default-branch` unless that is "main".
CREATE TABLE settings(name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO settings VALUES ('uuid', lower(hex(randomblob(16))));

-- Truth. Chunks, chunk lists and folder listings. A list or listing is stored only after
-- everything that it names.
CREATE TABLE objects(
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  id BLOB NOT NULL UNIQUE,
  size INTEGER NOT NULL,      -- of its bytes, decoded
  span INTEGER,               -- of a list: the bytes of the file that it covers
  encoding INTEGER NOT NULL,  -- 0 raw, 1 zstd, 2 zstd with `base` as its prefix
  base INTEGER,               -- an object with a lower number
  depth INTEGER NOT NULL,     -- deltas between it and a whole object
  state INTEGER NOT NULL,     -- 0 sound, 1 found damaged, 2 purged: it then has no blob
  since INTEGER NOT NULL      -- when it was stored, or purged
) STRICT;

-- Truth. Each object's stored bytes, apart so that asking about objects reads none of them.
CREATE TABLE blobs(object INTEGER PRIMARY KEY, data BLOB NOT NULL) STRICT;

-- Truth. The id covers the tree, the parents, and the columns from `author` to `message`.
CREATE TABLE revisions(
  number INTEGER PRIMARY KEY,
  id BLOB NOT NULL UNIQUE,
  tree BLOB NOT NULL,
  author TEXT NOT NULL,
  author_email TEXT NOT NULL,
  author_time INTEGER NOT NULL,
  author_zone TEXT NOT NULL,
  committer TEXT NOT NULL,
  committer_email TEXT NOT NULL,
  committer_time INTEGER NOT NULL,
  committer_zone TEXT NOT NULL,
  encoding TEXT NOT NULL,
  message TEXT NOT NULL,
  branch TEXT NOT NULL,       -- that it was committed to
  account TEXT NOT NULL       -- that sent it
) STRICT;

-- Truth.
CREATE TABLE parents(
  revision INTEGER NOT NULL REFERENCES revisions,
  position INTEGER NOT NULL,
  parent INTEGER NOT NULL REFERENCES revisions CHECK (parent < revision),
  PRIMARY KEY (revision, position)
) STRICT, WITHOUT ROWID;

-- Truth. Branches (kind 0), tags (kind 1), and git's other refs under their full names (kind 2).
CREATE TABLE refs(
  name TEXT NOT NULL,
  kind INTEGER NOT NULL,
  revision INTEGER NOT NULL REFERENCES revisions,
  exempt INTEGER NOT NULL DEFAULT 0,  -- from the check for newer versions when a lock is taken
  PRIMARY KEY (name, kind)
) STRICT, WITHOUT ROWID;

-- Truth. What annotated git tags say. A tag of a tag has several rows, innermost first.
CREATE TABLE annotations(
  tag TEXT NOT NULL,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  tagger TEXT NOT NULL,
  message TEXT NOT NULL,
  PRIMARY KEY (tag, position)
) STRICT;

-- Truth. See Event in lib/api/event_calls.h.
CREATE TABLE events(
  number INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  time INTEGER NOT NULL,
  user TEXT NOT NULL,
  branch TEXT NOT NULL,
  revision INTEGER NOT NULL,
  path TEXT NOT NULL,
  text TEXT NOT NULL
) STRICT;

-- Truth, because users declare renames that no comparison would find. Against the first parent.
CREATE TABLE renames(
  revision INTEGER NOT NULL REFERENCES revisions,
  path TEXT NOT NULL,
  source TEXT NOT NULL,
  PRIMARY KEY (revision, path)
) STRICT, WITHOUT ROWID;

-- Truth. What became of each commit request. NULL: it was called off, and may never land.
CREATE TABLE commit_keys(
  key BLOB PRIMARY KEY,
  revision INTEGER REFERENCES revisions
) STRICT, WITHOUT ROWID;

-- Truth.
CREATE TABLE locks(
  path TEXT PRIMARY KEY,
  user TEXT NOT NULL,
  branch TEXT NOT NULL,
  reason TEXT NOT NULL,
  created INTEGER NOT NULL,
  forced INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Truth. Locks that an admin broke, for their holders to hear of.
CREATE TABLE broken_locks(
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  holder TEXT NOT NULL,
  path TEXT NOT NULL,
  breaker TEXT NOT NULL,
  reason TEXT NOT NULL,
  time INTEGER NOT NULL,
  UNIQUE (holder, path)
) STRICT;

-- Truth. Uncommitted work, and its changes. Like revisions, they keep their objects in use.
CREATE TABLE shelves(
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  user TEXT NOT NULL,
  branch TEXT NOT NULL,
  revision INTEGER NOT NULL,
  message TEXT NOT NULL,
  created INTEGER NOT NULL,
  files INTEGER NOT NULL
) STRICT;
CREATE TABLE shelved(
  shelf INTEGER NOT NULL REFERENCES shelves ON DELETE CASCADE,
  path TEXT NOT NULL,
  before BLOB,                -- mode, id and size, as in a folder's listing
  after BLOB,
  source TEXT NOT NULL,       -- of a rename
  PRIMARY KEY (shelf, path)
) STRICT, WITHOUT ROWID;

-- Truth. Flags on stale comments that people have dismissed. See Flag in lib/comments/findings.h.
CREATE TABLE dismissed(
  revision INTEGER NOT NULL,
  name TEXT NOT NULL,
  origin INTEGER NOT NULL,
  user TEXT NOT NULL,
  time INTEGER NOT NULL,
  PRIMARY KEY (revision, name, origin)
) STRICT, WITHOUT ROWID;

-- Truth. Threads on a line of a revision, and what was said in them.
CREATE TABLE discussions(
  number INTEGER PRIMARY KEY,
  revision INTEGER NOT NULL REFERENCES revisions,
  path TEXT NOT NULL,
  line INTEGER NOT NULL,
  on_old_side INTEGER NOT NULL,
  resolver TEXT NOT NULL      -- empty while it is open
) STRICT;
CREATE INDEX discussions_by_revision ON discussions(revision);
CREATE TABLE posts(
  discussion INTEGER NOT NULL REFERENCES discussions,
  position INTEGER NOT NULL,
  user TEXT NOT NULL,
  time INTEGER NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (discussion, position)
) STRICT;

-- Derived. For each day since 1970: its revisions, and the sizes of the files that they wrote.
CREATE TABLE activity(day INTEGER PRIMARY KEY, revisions INTEGER NOT NULL, bytes INTEGER NOT NULL) STRICT;

-- Derived from the trees. The files and folders in which a revision differs from all its parents.
CREATE TABLE touched(
  path TEXT NOT NULL,
  revision INTEGER NOT NULL,
  PRIMARY KEY (path, revision)
) STRICT, WITHOUT ROWID;
CREATE INDEX attribute_files ON touched(path) WHERE path GLOB '*.flrattributes';
)sql";

constexpr const char* kCollectionFormat2 = R"sql(
-- A lock belongs to the working copy that took it. Empty: it goes by its user alone.
ALTER TABLE locks ADD copy TEXT NOT NULL DEFAULT '';
ALTER TABLE locks ADD place TEXT NOT NULL DEFAULT '';  -- of that copy, for its user to read

-- Nobody declared the rename: it was found by comparing content. Format 1 did not say which were,
-- but an import declares none.
ALTER TABLE renames ADD guessed INTEGER NOT NULL DEFAULT 0;
UPDATE renames SET guessed = 1
  WHERE revision NOT IN (SELECT revision FROM commit_keys WHERE revision NOT NULL);
-- 0: another file took the old name in the same revision, or only the merged parent had that name.
ALTER TABLE renames ADD deletes_source INTEGER NOT NULL DEFAULT 1;
CREATE INDEX renames_by_path ON renames(path);
CREATE INDEX renames_by_source ON renames(source);

-- Truth. A version from another branch that was cherry-picked and then edited before the commit.
CREATE TABLE picks(
  path TEXT NOT NULL,
  revision INTEGER NOT NULL REFERENCES revisions,
  version BLOB NOT NULL,      -- mode, id and size, as in a folder's listing
  PRIMARY KEY (path, revision)
) STRICT, WITHOUT ROWID;

-- Truth. Which revisions take back which. Format 1 said so only in the drafted message.
CREATE TABLE backouts(
  revision INTEGER NOT NULL REFERENCES revisions,
  undone INTEGER NOT NULL REFERENCES revisions CHECK (undone < revision),
  PRIMARY KEY (revision, undone)
) STRICT, WITHOUT ROWID;
INSERT INTO backouts
  SELECT number, CAST(substr(message, 19, 20) AS INTEGER) AS undone FROM revisions
  WHERE message GLOB 'Back out revision [1-9]*' AND undone < number
    AND number IN (SELECT revision FROM commit_keys WHERE revision NOT NULL);
)sql";

constexpr const char* kCollectionFormat3 = R"sql(
-- Truth. The revision from which a user last took a file or a folder in a browser.
CREATE TABLE fetches(
  user TEXT NOT NULL,
  path TEXT NOT NULL,         -- empty for the whole collection
  revision INTEGER NOT NULL,
  PRIMARY KEY (user, path)
) STRICT, WITHOUT ROWID;

-- The holder has locked the file again, which used to delete the row.
ALTER TABLE broken_locks ADD relocked INTEGER NOT NULL DEFAULT 0;
-- The holder has dismissed the notice on the dashboard.
ALTER TABLE broken_locks ADD dismissed INTEGER NOT NULL DEFAULT 0;
)sql";

constexpr const char* kCollectionFormat4 = R"sql(
-- Truth. See Protection in lib/api/protection_calls.h.
CREATE TABLE protections(
  branch TEXT PRIMARY KEY,
  approvals INTEGER NOT NULL,
  comments INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE protection_items(
  branch TEXT NOT NULL REFERENCES protections ON DELETE CASCADE,
  is_folder INTEGER NOT NULL,  -- 1: a folder for direct commits. 0: a check that is demanded
  name TEXT NOT NULL,
  PRIMARY KEY (branch, is_folder, name)
) STRICT, WITHOUT ROWID;

-- Truth. The last result that was reported under each name.
CREATE TABLE checks(
  revision INTEGER NOT NULL REFERENCES revisions,
  name TEXT NOT NULL,
  state TEXT NOT NULL,
  link TEXT NOT NULL,
  user TEXT NOT NULL,
  time INTEGER NOT NULL,
  PRIMARY KEY (revision, name)
) STRICT, WITHOUT ROWID;

-- Truth. See Review in lib/api/review_calls.h.
CREATE TABLE reviews(
  number INTEGER PRIMARY KEY,
  title TEXT NOT NULL,
  description TEXT NOT NULL,
  author TEXT NOT NULL,
  source TEXT NOT NULL,
  target TEXT NOT NULL,
  state TEXT NOT NULL,
  created INTEGER NOT NULL,
  base INTEGER NOT NULL,  -- these two count only once it has ended: until then, its branches do
  head INTEGER NOT NULL,
  merged INTEGER NOT NULL,
  ended_by TEXT NOT NULL,
  by_server INTEGER NOT NULL DEFAULT 0  -- the server made the revision `merged`, for this review
) STRICT;
CREATE INDEX reviews_by_state ON reviews(state);
CREATE INDEX reviews_by_merge ON reviews(merged);
CREATE TABLE reviewers(
  review INTEGER NOT NULL REFERENCES reviews,
  user TEXT NOT NULL,
  PRIMARY KEY (review, user)
) STRICT, WITHOUT ROWID;
CREATE TABLE verdicts(
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  review INTEGER NOT NULL REFERENCES reviews,
  user TEXT NOT NULL,
  kind TEXT NOT NULL,
  revision INTEGER NOT NULL REFERENCES revisions,
  base INTEGER NOT NULL,
  time INTEGER NOT NULL,
  text TEXT NOT NULL,
  UNIQUE (review, user, kind)
) STRICT;

-- Truth. See Looks in tables/reviews.h.
CREATE TABLE looks(
  review INTEGER NOT NULL REFERENCES reviews,
  user TEXT NOT NULL,
  seen INTEGER NOT NULL,
  previous INTEGER NOT NULL,
  shown INTEGER NOT NULL,
  PRIMARY KEY (review, user)
) STRICT, WITHOUT ROWID;

-- 0 where they do not apply. A spot on a picture is in percent.
ALTER TABLE discussions ADD review INTEGER NOT NULL DEFAULT 0;
ALTER TABLE discussions ADD has_spot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE discussions ADD x INTEGER NOT NULL DEFAULT 0;
ALTER TABLE discussions ADD y INTEGER NOT NULL DEFAULT 0;
CREATE INDEX discussions_by_review ON discussions(review);
ALTER TABLE events ADD review INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD check_name TEXT NOT NULL DEFAULT '';
)sql";

constexpr const char* kCollectionFormat5 = R"sql(
-- Truth. See InboxItem in lib/api/inbox_calls.h.
CREATE TABLE inbox(
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  user TEXT NOT NULL,
  kind TEXT NOT NULL,
  time INTEGER NOT NULL,
  actor TEXT NOT NULL,
  review INTEGER NOT NULL,
  discussion INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  path TEXT NOT NULL,
  text TEXT NOT NULL,
  is_read INTEGER NOT NULL DEFAULT 0,
  is_mailed INTEGER NOT NULL DEFAULT 0  -- or it never will be
) STRICT;
CREATE INDEX inbox_by_user ON inbox(user);
CREATE INDEX inbox_to_mail ON inbox(time) WHERE NOT is_mailed AND NOT is_read;
)sql";

constexpr const char* kCollectionFormat6 = R"sql(
-- Truth. See lib/api/webhook_calls.h.
CREATE TABLE webhooks(
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  url TEXT NOT NULL,
  format TEXT NOT NULL,
  events TEXT NOT NULL,  -- names of kinds, with spaces between them
  secret TEXT NOT NULL,
  last_event INTEGER NOT NULL  -- the events up to this one have their deliveries
) STRICT;

-- Truth. It holds no body, so that a purge need not look here for the text of comments.
CREATE TABLE deliveries(
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  webhook INTEGER NOT NULL REFERENCES webhooks ON DELETE CASCADE,
  event INTEGER NOT NULL,
  kind TEXT NOT NULL,
  note TEXT NOT NULL,
  time INTEGER NOT NULL,
  state TEXT NOT NULL,
  attempts INTEGER NOT NULL,
  next_attempt INTEGER NOT NULL,
  result TEXT NOT NULL
) STRICT;
CREATE INDEX deliveries_by_webhook ON deliveries(webhook, state);
)sql";

constexpr const char* kCollectionFormat7 = R"sql(
-- Truth. Files outside of the database, which hold the bytes of objects that have no blob.
CREATE TABLE packs(
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  size INTEGER NOT NULL,
  hash BLOB NOT NULL,
  has_gap INTEGER NOT NULL  -- it has bytes that no row of `packed` names
) STRICT;

CREATE TABLE packed(
  object INTEGER PRIMARY KEY,
  pack INTEGER NOT NULL,
  start INTEGER NOT NULL,
  length INTEGER NOT NULL
) STRICT;
CREATE INDEX packed_by_pack ON packed(pack);

-- Truth. The packs that may be deleted: those that were replaced, and uploads that were never named.
CREATE TABLE unwanted(name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- See Packs in tables/packs.h.
CREATE TABLE packing(name TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT, WITHOUT ROWID;
)sql";

constexpr const char* kCollectionFormat8 = R"sql(
-- Truth. See RetentionRule in lib/api/storage_calls.h.
CREATE TABLE retention(
  pattern TEXT PRIMARY KEY,
  versions INTEGER NOT NULL,
  days INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
)sql";

constexpr std::array kCollectionSteps = {kCollectionFormat1, kCollectionFormat2, kCollectionFormat3,
                                         kCollectionFormat4, kCollectionFormat5, kCollectionFormat6,
                                         kCollectionFormat7, kCollectionFormat8};

}  // namespace

const sqlite::Schema kCollectionSchema{"an FLR collection", 0x464c5243 /* "FLRC" */,
                                       kCollectionSteps};

}  // namespace flr::server
