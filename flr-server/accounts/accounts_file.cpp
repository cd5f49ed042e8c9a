#include "flr-server/accounts/accounts_file.h"

#include <array>

#include "flr-server/store/schema.h"
#include "lib/base/file.h"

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
  expires INTEGER
) STRICT;

-- Truth. The collections that anyone may read. All others are private.
CREATE TABLE public_collections(collection TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Truth. 1 read, 2 write, 3 admin.
CREATE TABLE roles(
  collection TEXT NOT NULL,
  user INTEGER NOT NULL REFERENCES users,
  role INTEGER NOT NULL,
  PRIMARY KEY (collection, user)
) STRICT, WITHOUT ROWID;
)sql";

constexpr std::array kAccountsSteps = {kAccountsFormat1};
const sqlite::Schema kAccountsSchema{"FLR's accounts", 0x464c5241 /* "FLRA" */, kAccountsSteps};

}  // namespace

void AccountsFile::create(const std::filesystem::path& path) {
  // Created by hand first, so that nobody else can ever read the hashes.
  const std::filesystem::path staged = path.string() + ".new";
  replace_file(staged, "", S_IRUSR | S_IWUSR);
  open_writer(staged, kAccountsSchema, sqlite::Database::Access::kCreate);
  std::filesystem::rename(staged, path);
  sync_folder(path.parent_path());
}

AccountsFile::AccountsFile(const std::filesystem::path& path)
    : database_(open_writer(path, kAccountsSchema, sqlite::Database::Access::kWrite)) {}

}  // namespace flr::server
