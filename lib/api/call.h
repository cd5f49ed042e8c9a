// What all of FLR's calls share. docs/protocol.md describes them for other languages.
//
// A call is a struct that has its method's name (kName), the right that it needs (kNeed), its
// fields, and a Reply. It travels as one NymphRPC struct, together with the fields of Envelope. The
// result is the Reply, or else a struct whose only field is `error`.
#pragma once

#include <optional>
#include <string>

#include "lib/api/fields.h"
#include "lib/base/error.h"

namespace flr::api {

inline constexpr std::uint16_t kDefaultPort = 4004;
// A collection's default branch, unless its first revisions were imported with another.
inline constexpr std::string_view kDefaultBranch = "main";

// The most that a connection may send in one call before it has shown a valid token.
inline constexpr std::size_t kMaxAnonymousBytes = 256 << 10;
// The most changes, ids or objects in one call or reply.
inline constexpr std::size_t kPageItems = 5000;

// What a user may do in one collection. Each role includes those before it.
FLR_NAMED_ENUM(Role, kNone, kRead, kWrite, kAdmin)

// The most that a limited token can do. Each includes those before it. kReport adds the reporting
// of checks to reading. A token never gives more than its user may do.
FLR_NAMED_ENUM(TokenRole, kRead, kReport, kWrite, kAdmin)

// Who may make a call.
enum class Need {
  kNothing,
  kAnyToken,
  kLogin,      // A token that is not limited.
  kSiteAdmin,  // The same, of an admin of the server.
  // The rest are roles in the call's collection.
  kRead,
  kReport,  // A user with the role kWrite, whose token may be limited to TokenRole::kReport.
  // A reader who may write in only some folders passes too, so these methods must check their
  // paths.
  kWrite,
  kAdmin,
};

// A call of an admin or about an account has `static constexpr bool kOnlyReads = true` if it
// changes nothing. A server in maintenance refuses the others.
template <typename Call>
concept OnlyReads = Call::kOnlyReads;

// Goes up whenever teams can turn on something that an older client would get wrong. Level 1 knows
// the attributes binary, eol, portable, forbidden and max-size. Level 2 knows hidden folders.
inline constexpr std::uint64_t kClientLevel = 2;
inline constexpr std::uint64_t kLevelWithAttributes = 1;
inline constexpr std::uint64_t kLevelWithHiddenFolders = 2;

// The fields that travel with every call.
struct Envelope {
  std::string token;
  std::string collection;
  // The address of the visitor for whom the dashboard makes this call. The server believes it only
  // over the Unix socket.
  std::string visitor;
  std::uint64_t client_level = 0;  // The kClientLevel of the caller. Release 0.1.0 sends none.
  FLR_FIELDS(token, collection, visitor, client_level)
};

// The reply of a call that has nothing to report.
struct Done {
  FLR_FIELDS()
};

// Returns a random key. By this key, the server recognizes a commit or a job when its call is
// repeated.
std::string new_key();
// Throws kInvalid unless `key` has the length of a key.
void check_key(const std::string& key);

// Returns the result by which a method reports `error` to its caller.
Value error_result(const Error& error);
// Throws the error that `result` holds, if any.
void throw_if_error(Value& result);

}  // namespace flr::api
