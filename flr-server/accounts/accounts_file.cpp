#include "flr-server/accounts/accounts_file.h"

#include <array>

#include "flr-server/store/open_writer.h"
#include "lib/os/file.h"

namespace flr::server {
namespace {

constexpr const char* kAccountsFormat1 = R"sql(
-- Truth. Users are never deleted, because history names them.
CREATE TABLE users(
  number INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  password TEXT,              -- an Argon2id hash; NULL if only tokens work
  admin INTEGER NOT NULL,
  disabled INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Truth.
CREATE TABLE tokens(
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  hash BLOB NOT NULL UNIQUE,  -- SHA-256 of the token's text
  user INTEGER NOT NULL REFERENCES users,
  label TEXT NOT NULL,
  created INTEGER NOT NULL,
  expires INTEGER,
  from_login INTEGER NOT NULL -- it ends when the password changes
) STRICT;

-- Truth. The collections that anyone may read. All others are private.
CREATE TABLE public_collections(collection TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Truth.
CREATE TABLE roles(
  collection TEXT NOT NULL,
  user INTEGER NOT NULL,      -- 0 in a folder's rule for everyone who has a role
  folder TEXT NOT NULL,       -- in NFC; empty for the whole collection
  role INTEGER NOT NULL,      -- 1 read, 2 write, 3 admin
  PRIMARY KEY (collection, user, folder)
) STRICT, WITHOUT ROWID;

-- Truth. Only ever added to.
CREATE TABLE audit(
  number INTEGER PRIMARY KEY,
  time INTEGER NOT NULL,
  user TEXT NOT NULL,
  address TEXT NOT NULL,
  event TEXT NOT NULL,
  collection TEXT NOT NULL,
  detail TEXT NOT NULL
) STRICT;
)sql";

constexpr const char* kAccountsFormat2 = R"sql(
ALTER TABLE users ADD full_name TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD email TEXT NOT NULL DEFAULT '';

-- What a token is limited to. Empty: it has no such limit.
ALTER TABLE tokens ADD collection TEXT NOT NULL DEFAULT '';
ALTER TABLE tokens ADD role TEXT NOT NULL DEFAULT '';  -- read, report, write or admin
)sql";

constexpr const char* kAccountsFormat3 = R"sql(
-- Truth. In the column `user` of a rule, a group stands as the negative of its number.
CREATE TABLE groups(
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE
) STRICT;
CREATE TABLE members(
  user INTEGER NOT NULL REFERENCES users,
  group_number INTEGER NOT NULL REFERENCES groups,
  from_directory INTEGER NOT NULL,
  PRIMARY KEY (user, group_number)
) STRICT, WITHOUT ROWID;

-- Truth. The rules about who sees what. See AccessRule in access.h.
CREATE TABLE sights(
  collection TEXT NOT NULL,
  user INTEGER NOT NULL,
  folder TEXT NOT NULL,       -- in NFC
  role INTEGER NOT NULL,      -- 0 hides it; 1 read and 2 write make an `only` rule
  PRIMARY KEY (collection, user, folder)
) STRICT, WITHOUT ROWID;
)sql";

constexpr const char* kAccountsFormat4 = R"sql(
-- See UserSource in users.h. A user of the directory is let in only until `trusted_until`.
ALTER TABLE users ADD source INTEGER NOT NULL DEFAULT 0;
ALTER TABLE users ADD trusted_until INTEGER NOT NULL DEFAULT 0;
-- The SHA-256 of the code with which they may choose a password, and until when.
ALTER TABLE users ADD invitation BLOB;
ALTER TABLE users ADD invited_until INTEGER NOT NULL DEFAULT 0;
)sql";

constexpr const char* kAccountsFormat5 = R"sql(
-- Truth. See CatalogEntry. A collection without a row has the name of its file.
CREATE TABLE collections(
  file TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  archived INTEGER NOT NULL,
  quota INTEGER NOT NULL,
  erase_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE former_names(name TEXT PRIMARY KEY, file TEXT NOT NULL) STRICT, WITHOUT ROWID;
)sql";

constexpr std::array kAccountsSteps = {kAccountsFormat1, kAccountsFormat2, kAccountsFormat3,
                                       kAccountsFormat4, kAccountsFormat5};

}  // namespace

const sqlite::Schema kAccountsSchema{"FLR's accounts", 0x464c5241 /* "FLRA" */, kAccountsSteps};

void AccountsFile::create(const std::filesystem::path& path) {
  // Created by hand first, so that nobody else can ever read the hashes.
  const std::filesystem::path staged = path.string() + ".new";
  replace_file(staged, "", Readers::kOwnerOnly);
  open_writer(staged, kAccountsSchema, sqlite::Database::Access::kCreate);
  std::filesystem::rename(staged, path);
  sync_folder(path.parent_path());
}

AccountsFile::AccountsFile(const std::filesystem::path& path)
    : database_(open_writer(path, kAccountsSchema, sqlite::Database::Access::kWrite)) {}

}  // namespace flr::server
