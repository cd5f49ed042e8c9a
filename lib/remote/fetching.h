// Fetches the content of files. What it returns has been checked against its ids.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "lib/api/object_calls.h"
#include "lib/base/error.h"
#include "lib/content/chunk_list.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/remote/session.h"

namespace flr::remote {

// Earlier versions that the caller has, so that the server may send only what differs.
struct EarlierVersions {
  std::unordered_map<Id, Id> ids;  // By the ids of the objects that are fetched.
  // Returns nullopt if it is no longer at hand.
  std::function<std::optional<std::string>(const Id&)> read;
};

// Calls `take` for each id in turn, with the whole object as the server sent it and with its
// decoded bytes. Those may be a view into the object.
void fetch_objects(const Session& session, std::span<const Id> ids,
                   const std::function<void(api::Object& object, std::string_view bytes)>& take,
                   EarlierVersions earlier = {});

// Fetches every chunk list of these files. It takes one round trip for each level of lists, however
// many files there are.
std::unordered_map<Id, std::string> fetch_lists(const Session& session,
                                                std::span<const Entry> files);

// Hands a file's bytes to `take` in order, in bounded pieces.
void stream_file(const Session& session, const Entry& file,
                 const std::function<void(std::string_view)>& take, std::uint64_t offset = 0,
                 std::uint64_t length = kMaxFileBytes);

// For files that the caller knows to be small enough.
std::string read_file(const Session& session, const Entry& file);

// Those of these objects that were purged, or that the server never had.
std::unordered_set<Id> find_gone(const Session& session, std::span<const Id> ids);

// For a reply that no FLR server would send.
Error wrong_answer(const char* cause);

}  // namespace flr::remote
