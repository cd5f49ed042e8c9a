#include "flr-server/accounts/tokens.h"

#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/content/id.h"
#include "lib/os/clock.h"
#include "lib/os/machine.h"

namespace flr::server {

namespace {

api::TokenLimit stored_limit(const std::string& collection, const std::string& role) {
  return {collection,
          role.empty() ? std::nullopt : std::optional(parse_name<api::TokenRole>(role))};
}

}  // namespace

std::string random_token() {
  return "flr_" + to_hex(random_bytes(24));
}

std::string Tokens::create(const User& user, const std::string& label, std::uint64_t lifetime,
                           TokenOrigin origin, const api::TokenLimit& limit) {
  constexpr std::size_t kMaxLabelBytes = 200;
  constexpr std::uint64_t kCentury = 100ULL * 366 * 24 * 60 * 60;
  if (label.size() > kMaxLabelBytes || lifetime > kCentury) {
    throw Error(Code::kInvalid, "cannot create the token",
                "its label holds at most 200 bytes, and it lasts at most 100 years", "shorten it");
  }
  const std::int64_t now = now_seconds();
  const std::uint64_t expires = lifetime == 0 ? 0 : now + lifetime;
  std::string token = random_token();

  const auto connection = file_.lock();
  sqlite::Transaction transaction(connection.database);
  connection->run("DELETE FROM tokens WHERE expires <= ?", now);
  connection->run(
      "INSERT INTO tokens(hash, user, label, created, expires, from_login, collection, role)"
      " VALUES (?, ?, ?, ?, nullif(?, 0), ?, ?, ?)",
      sqlite::Blob{sha256(token)}, user.number, label, now, expires, origin == TokenOrigin::kLogin,
      limit.collection, limit.role ? name_of(*limit.role) : "");
  transaction.commit();
  return token;
}

std::optional<User> Tokens::user_of(const std::string& token) {
  const std::string hash = sha256(token);
  const auto row =
      file_.lock()
          ->select_one<std::uint64_t, std::string, bool, std::int64_t, std::string, std::string>(
              "SELECT u.number, u.name, u.admin, t.expires, t.collection, t.role"
              " FROM tokens t JOIN users u ON u.number = t.user"
              " WHERE t.hash = ?1 AND NOT u.disabled AND (t.expires IS NULL OR t.expires > ?2)"
              " AND (u.source = ?3 OR u.trusted_until > ?2)",
              sqlite::Blob{hash}, now_seconds(), UserSource::kLocal);
  if (!row) {
    return std::nullopt;
  }
  const auto& [number, name, admin, expires, collection, role] = *row;
  return User{number, name, admin, expires, stored_limit(collection, role)};
}

void Tokens::revoke(const std::string& token) {
  file_.lock()->run("DELETE FROM tokens WHERE hash = ?", sqlite::Blob{sha256(token)});
}

void Tokens::revoke_logins(const User& user, const std::string& except_token) {
  file_.lock()->run("DELETE FROM tokens WHERE user = ? AND from_login AND hash != ?", user.number,
                    sqlite::Blob{sha256(except_token)});
}

void Tokens::revoke_all(const User& user) {
  file_.lock()->run("DELETE FROM tokens WHERE user = ?", user.number);
}

void Tokens::rename_collection(sqlite::Database& database, const std::string& from,
                               const std::string& to) {
  database.run("UPDATE tokens SET collection = ? WHERE collection = ?", to, from);
}

bool Tokens::revoke(std::uint64_t number, std::uint64_t user) {
  return file_.lock()->run("DELETE FROM tokens WHERE number = ? AND ? IN (0, user)", number, user) >
         0;
}

std::vector<api::TokenInfo> Tokens::list(std::uint64_t user) {
  const auto connection = file_.lock();
  auto rows = connection->select<std::uint64_t, std::string, std::string, std::int64_t,
                                 std::int64_t, std::string, std::string>(
      "SELECT t.number, u.name, t.label, t.created, t.expires, t.collection, t.role"
      " FROM tokens t JOIN users u ON u.number = t.user"
      " WHERE ? IN (0, t.user) AND (t.expires IS NULL OR t.expires > ?) ORDER BY t.number DESC",
      user, now_seconds());
  std::vector<api::TokenInfo> tokens;
  for (const auto& [number, owner, label, created, expires, collection, role] : rows) {
    tokens.push_back({number, owner, label, created, expires, stored_limit(collection, role)});
  }
  return tokens;
}

}  // namespace flr::server
