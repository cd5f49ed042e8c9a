// What all of FLR's calls share. docs/protocol.md describes them for other languages.
//
// A call is a struct with its method's name, the right that it needs, its fields, and a Reply.
// It travels as one NymphRPC struct, together with `token` and `collection`. The result is the
// Reply, or a struct whose only field is `error`.
#pragma once

#include <optional>
#include <string>

#include "lib/api/fields.h"
#include "lib/base/error.h"

namespace flr::api {

inline constexpr std::uint16_t kDefaultPort = 4004;
// Unless a collection's first revisions were imported with another.
inline constexpr std::string_view kDefaultBranch = "main";

// The most that a connection may send in one call before it has shown a valid token.
inline constexpr std::size_t kMaxAnonymousBytes = 256 << 10;
// The most changes, ids or objects in one call or reply.
inline constexpr std::size_t kPageItems = 5000;

// What a user may do in one collection. Each role includes those before it.
FLR_NAMED_ENUM(Role, kNone, kRead, kWrite, kAdmin)

// Who may make a call. The last three are roles in the call's collection. A reader who may write
// in some folder passes as kWrite, so those methods check the paths themselves.
enum class Need { kNothing, kLogin, kSiteAdmin, kRead, kWrite, kAdmin };

struct Envelope {
  std::string token;
  std::string collection;
  FLR_FIELDS(token, collection)
};

struct Done {
  FLR_FIELDS()
};

// A random key, by which the server knows a commit or a job again when its call is repeated.
std::string new_key();
// Throws kInvalid unless it is long enough to be one.
void check_key(const std::string& key);

Value error_result(const Error& error);
// Throws the error that `result` holds, if any.
void throw_if_error(Value& result);

}  // namespace flr::api
