// Calls about users, their tokens, and the list of collections.
#pragma once

#include "lib/api/call.h"

namespace flr::api {

struct NewToken {
  std::string token;          // It is shown only this once, because the server keeps only its hash.
  std::int64_t expires = 0;   // 0 if it never expires.
  bool is_shortened = false;  // It expires sooner than was asked; see CreateToken.
  FLR_FIELDS(token, expires, is_shortened)
};

// Checks a password, and returns a new token.
struct Login {
  static constexpr std::string_view kName = "flr.login";
  static constexpr Need kNeed = Need::kNothing;
  std::string user;
  std::string password;
  std::string label;           // Tells the user later where the token is used.
  std::uint64_t lifetime = 0;  // In seconds. With 0, the token never expires.
  FLR_FIELDS(user, password, label, lifetime)
  using Reply = NewToken;
};

// Revokes the token that the call carries.
struct Logout {
  static constexpr std::string_view kName = "flr.logout";
  static constexpr Need kNeed = Need::kAnyToken;
  FLR_FIELDS()
  using Reply = Done;
};

// Tells whom the call's token belongs to.
struct WhoAmI {
  static constexpr std::string_view kName = "flr.whoami";
  static constexpr Need kNeed = Need::kAnyToken;
  FLR_FIELDS()
  struct Reply {
    std::string user;
    bool admin = false;  // Never for a limited token.
    std::string full_name;
    std::string email;
    FLR_FIELDS(user, admin, full_name, email)
  };
};

struct AddUser {
  static constexpr std::string_view kName = "flr.addUser";
  static constexpr Need kNeed = Need::kSiteAdmin;
  std::string user;
  std::optional<std::string> password;  // Without one, the user can log in only with tokens.
  bool admin = false;
  std::string full_name;
  std::string email;
  FLR_FIELDS(user, password, admin, full_name, email)
  using Reply = Done;
};

struct UserInfo {
  std::string name;
  bool admin = false;
  bool disabled = false;
  std::string full_name;
  std::string email;
  bool from_directory = false;  // They log in through LDAP. One whom it has removed is `disabled`.
  FLR_FIELDS(name, admin, disabled, full_name, email, from_directory)
};

// Changes a user's full name or mail address. One that is left out stays, and an empty one is
// removed.
struct SetProfile {
  static constexpr std::string_view kName = "flr.setProfile";
  static constexpr Need kNeed = Need::kLogin;
  std::string user;  // Empty for the caller. Only a site admin may name another user.
  std::optional<std::string> full_name;
  std::optional<std::string> email;
  FLR_FIELDS(user, full_name, email)
  using Reply = UserInfo;
};

struct ListUsers {
  static constexpr std::string_view kName = "flr.listUsers";
  static constexpr Need kNeed = Need::kSiteAdmin;
  static constexpr bool kOnlyReads = true;
  FLR_FIELDS()
  struct Reply {
    std::vector<UserInfo> users;
    FLR_FIELDS(users)
  };
};

// Disables a user's account, or enables it again. The last admin of the server cannot disable their
// own.
struct DisableUser {
  static constexpr std::string_view kName = "flr.disableUser";
  static constexpr Need kNeed = Need::kSiteAdmin;
  std::string user;
  bool disabled = false;
  FLR_FIELDS(user, disabled)
  using Reply = Done;
};

// Changes a password. That ends all of the user's logins, except the one that makes this call.
struct SetPassword {
  static constexpr std::string_view kName = "flr.setPassword";
  static constexpr Need kNeed = Need::kLogin;
  std::string user;          // Empty for the caller. Only a site admin may name another user.
  std::string old_password;  // Needed to change one's own password.
  std::string password;
  FLR_FIELDS(user, old_password, password)
  using Reply = Done;
};

// Makes a user log in through the LDAP directory, or no longer. Either way they lose their password
// here, and their logins end.
struct UseDirectory {
  static constexpr std::string_view kName = "flr.useDirectory";
  static constexpr Need kNeed = Need::kSiteAdmin;
  std::string user;
  bool from_directory = false;
  FLR_FIELDS(user, from_directory)
  using Reply = UserInfo;
};

// Adds a user without a password, and returns a secret with which they can choose one, once. It
// replaces their earlier invitation.
struct Invite {
  static constexpr std::string_view kName = "flr.invite";
  static constexpr Need kNeed = Need::kSiteAdmin;
  std::string user;
  bool admin = false;
  std::string full_name;
  std::string email;
  bool again = false;          // The user exists already, and only `lifetime` counts.
  std::uint64_t lifetime = 0;  // In seconds. With 0, a week.
  FLR_FIELDS(user, admin, full_name, email, again, lifetime)
  struct Reply {
    std::string code;
    std::string link;  // To the dashboard's page for it. Empty if no dashboard is known.
    std::int64_t expires = 0;
    std::string url;  // The server's address for clients. Empty if it is not serving.
    FLR_FIELDS(code, link, expires, url)
  };
};

// Tells whom an invitation is for.
struct ReadInvitation {
  static constexpr std::string_view kName = "flr.readInvitation";
  static constexpr Need kNeed = Need::kNothing;
  std::string code;
  FLR_FIELDS(code)
  struct Reply {
    std::string user;
    FLR_FIELDS(user)
  };
};

// Sets the invited user's password, and ends the invitation and their logins.
struct AcceptInvitation {
  static constexpr std::string_view kName = "flr.acceptInvitation";
  static constexpr Need kNeed = Need::kNothing;
  std::string code;
  std::string password;
  FLR_FIELDS(code, password)
  using Reply = ReadInvitation::Reply;
};

// What a token is limited to. A limited token cannot manage accounts, tokens or the server.
struct TokenLimit {
  std::string collection;         // Empty for all collections.
  std::optional<TokenRole> role;  // Without it, the user's own.
  FLR_FIELDS(collection, role)

  [[nodiscard]] bool is_set() const { return !collection.empty() || role; }
  [[nodiscard]] bool allows(std::string_view in_collection, TokenRole wanted) const {
    return (collection.empty() || collection == in_collection) &&
           role.value_or(TokenRole::kAdmin) >= wanted;
  }
};

// For the end of a token's label: " (only the role read in robot)". Empty if there is no limit.
std::string limit_in_words(const TokenLimit& limit);

// Creates a token. Without the caller's password, it expires no later than the token that makes
// this call, so that a stolen token cannot be made to last.
struct CreateToken {
  static constexpr std::string_view kName = "flr.createToken";
  static constexpr Need kNeed = Need::kLogin;
  std::string user;  // Empty for the caller. Only a site admin may name another user.
  std::string label;
  std::uint64_t lifetime = 0;  // As in Login.
  std::optional<std::string> password;
  TokenLimit limit;
  FLR_FIELDS(user, label, lifetime, password, limit)
  using Reply = NewToken;
};

struct TokenInfo {
  std::uint64_t number = 0;
  std::string user;
  std::string label;
  std::int64_t created = 0;
  std::int64_t expires = 0;  // 0 if it never expires.
  TokenLimit limit;
  FLR_FIELDS(number, user, label, created, expires, limit)
};

// Lists the tokens that have not expired, newest first.
struct ListTokens {
  static constexpr std::string_view kName = "flr.listTokens";
  static constexpr Need kNeed = Need::kLogin;
  static constexpr bool kOnlyReads = true;
  std::string user;       // As in CreateToken.
  bool everyone = false;  // Lists the tokens of all users. Only for a site admin.
  FLR_FIELDS(user, everyone)
  struct Reply {
    std::vector<TokenInfo> tokens;
    FLR_FIELDS(tokens)
  };
};

// Revokes one of the caller's own tokens. A site admin may revoke anyone's.
struct RevokeToken {
  static constexpr std::string_view kName = "flr.revokeToken";
  static constexpr Need kNeed = Need::kLogin;
  std::uint64_t number = 0;
  FLR_FIELDS(number)
  using Reply = Done;
};

struct CollectionInfo {
  std::string name;
  bool is_public = false;
  Role role = Role::kNone;  // The caller's role in it.
  std::uint64_t revisions = 0;
  std::int64_t changed = 0;  // The time of the newest revision.
  bool is_archived = false;
  std::string uuid;          // As in Open.
  bool was_renamed = false;  // A copy of a collection's file has its uuid too, but not this.
  FLR_FIELDS(name, is_public, role, revisions, changed, is_archived, uuid, was_renamed)
};

// Lists the collections that the caller may read.
struct ListCollections {
  static constexpr std::string_view kName = "flr.listCollections";
  static constexpr Need kNeed = Need::kNothing;
  FLR_FIELDS()
  struct Reply {
    std::vector<CollectionInfo> collections;
    FLR_FIELDS(collections)
  };
};

// Creates the collection that the call's envelope names.
struct CreateCollection {
  static constexpr std::string_view kName = "flr.createCollection";
  static constexpr Need kNeed = Need::kSiteAdmin;
  bool is_public = false;
  FLR_FIELDS(is_public)
  using Reply = Done;
};

}  // namespace flr::api
