// Calls about users, their tokens, and the list of collections.
#pragma once

#include "lib/api/call.h"

namespace flr::api {

struct NewToken {
  std::string token;  // Shown this once; the server keeps only its hash.
  FLR_FIELDS(token)
};

struct Login {
  static constexpr std::string_view kName = "flr.login";
  static constexpr Need kNeed = Need::kNothing;
  std::string user;
  std::string password;
  std::string label;           // Says where the token is used.
  std::uint64_t lifetime = 0;  // Seconds; 0 for no end.
  FLR_FIELDS(user, password, label, lifetime)
  using Reply = NewToken;
};

// Revokes the token that the call carries.
struct Logout {
  static constexpr std::string_view kName = "flr.logout";
  static constexpr Need kNeed = Need::kLogin;
  FLR_FIELDS()
  using Reply = Done;
};

struct WhoAmI {
  static constexpr std::string_view kName = "flr.whoami";
  static constexpr Need kNeed = Need::kLogin;
  FLR_FIELDS()
  struct Reply {
    std::string user;
    bool admin = false;
    FLR_FIELDS(user, admin)
  };
};

struct AddUser {
  static constexpr std::string_view kName = "flr.addUser";
  static constexpr Need kNeed = Need::kSiteAdmin;
  std::string user;
  std::optional<std::string> password;  // Without one, only tokens work.
  bool admin = false;
  FLR_FIELDS(user, password, admin)
  using Reply = Done;
};

struct CreateToken {
  static constexpr std::string_view kName = "flr.createToken";
  static constexpr Need kNeed = Need::kLogin;
  std::string user;  // Empty for the caller. Only a site admin may name another.
  std::string label;
  std::uint64_t lifetime = 0;
  FLR_FIELDS(user, label, lifetime)
  using Reply = NewToken;
};

struct CollectionInfo {
  std::string name;
  bool is_public = false;
  std::string role;  // The caller's.
  std::uint64_t revisions = 0;
  std::int64_t changed = 0;  // The newest revision's time.
  FLR_FIELDS(name, is_public, role, revisions, changed)
};

// Those that the caller may read.
struct ListCollections {
  static constexpr std::string_view kName = "flr.listCollections";
  static constexpr Need kNeed = Need::kNothing;
  FLR_FIELDS()
  struct Reply {
    std::vector<CollectionInfo> collections;
    FLR_FIELDS(collections)
  };
};

// Creates the call's collection.
struct CreateCollection {
  static constexpr std::string_view kName = "flr.createCollection";
  static constexpr Need kNeed = Need::kSiteAdmin;
  bool is_public = false;
  FLR_FIELDS(is_public)
  using Reply = Done;
};

}  // namespace flr::api
