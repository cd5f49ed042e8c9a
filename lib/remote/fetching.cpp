#include "lib/remote/fetching.h"

#include <algorithm>
#include <utility>

#include "lib/api/merge_calls.h"
#include "lib/base/pages.h"
#include "lib/content/chunker.h"
#include "lib/content/compress.h"

namespace flr::remote {
namespace {

// Returns false if the delta's base is no longer at hand.
bool apply_delta(api::Object& object, const EarlierVersions& earlier) {
  if (!earlier.ids.contains(object.id) || object.size > kSmallFileBytes) {
    throw wrong_answer("it holds a delta that was not asked for");
  }
  const std::optional<std::string> base = earlier.read(earlier.ids.at(object.id));
  if (!base) {
    return false;
  }
  try {
    object = {object.id, object.size, false, decompress(object.data, object.size, *base)};
  } catch (const Error&) {
    // Left as it is, it fails the check of its id.
  }
  return true;
}

}  // namespace

Error wrong_answer(const char* cause) {
  return {Code::kCorrupt, "the server's answer makes no sense", cause,
          "check that the address is right, and tell the server's admin"};
}

void fetch_objects(const Session& session, std::span<const Id> ids,
                   const std::function<void(api::Object& object, std::string_view bytes)>& take,
                   EarlierVersions earlier) {
  while (!ids.empty()) {
    const auto batch = ids.first(std::min(ids.size(), api::kBatchObjects));
    api::GetObjects request{{batch.begin(), batch.end()}};
    for (const Id& id : batch) {
      if (const auto found = earlier.ids.find(id); found != earlier.ids.end()) {
        request.at_hand.push_back({id, found->second});
      }
    }
    auto objects = session.call(std::move(request)).objects;
    if (objects.empty() || objects.size() > batch.size()) {
      throw wrong_answer("it holds the wrong number of objects");
    }
    for (api::Object& object : objects) {
      if (object.id != ids.front()) {
        throw wrong_answer("it holds an object that was not asked for");
      }
      if (object.needs_previous && !apply_delta(object, earlier)) {
        earlier.ids.clear();
        break;
      }
      ids = ids.subspan(1);
      std::string decoded;
      take(object, api::view_object(object, decoded));
    }
  }
}

std::unordered_map<Id, std::string> fetch_lists(const Session& session,
                                                std::span<const Entry> files) {
  std::unordered_map<Id, std::string> lists;
  std::vector<Id> wanted;
  const auto want = [&](const Id& id) {
    if (id.kind() == ObjectKind::kList && lists.try_emplace(id).second) {
      wanted.push_back(id);
    }
  };
  for (const Entry& file : files) {
    want(file.id);
  }
  while (!wanted.empty()) {
    fetch_objects(session, std::exchange(wanted, {}),
                  [&](api::Object& object, std::string_view bytes) {
                    for (const Piece& piece : parse_list(bytes)) {
                      want(piece.id);
                    }
                    lists[object.id] = bytes;
                  });
  }
  return lists;
}

void stream_file(const Session& session, const Entry& file,
                 const std::function<void(std::string_view)>& take, std::uint64_t offset,
                 std::uint64_t length) {
  const auto lists = fetch_lists(session, {&file, 1});
  std::vector<Id> ids;
  ChunkList wanted;
  std::uint64_t covered = 0;
  for (const Piece& chunk : flatten(file.piece(), [&](const Id& id) { return lists.at(id); })) {
    if (wanted.empty() && offset >= chunk.size) {
      offset -= chunk.size;
    } else if (covered < offset + length) {
      ids.push_back(chunk.id);
      covered += wanted.emplace_back(chunk).size;
    }
  }

  // A reader may be slow, and then holds a whole reply in memory for long.
  constexpr std::size_t kChunksAtOnce = 24;
  auto chunk = wanted.begin();
  for (const auto page : pages_of(ids, kChunksAtOnce)) {
    fetch_objects(session, page, [&](api::Object&, std::string_view bytes) {
      if (bytes.size() != (chunk++)->size) {
        throw wrong_answer("a chunk is not of the size that its file says");
      }
      const std::string_view part = bytes.substr(std::exchange(offset, 0), length);
      length -= part.size();
      take(part);
    });
  }
}

std::string read_file(const Session& session, const Entry& file) {
  std::string content;
  stream_file(session, file, [&](std::string_view bytes) { content += bytes; });
  return content;
}

std::unordered_set<Id> find_gone(const Session& session, std::span<const Id> ids) {
  std::unordered_set<Id> gone;
  for (const auto page : pages_of(ids, api::kPageItems)) {
    const std::vector<Id> found = session.call(api::FindGone{{page.begin(), page.end()}}).ids;
    gone.insert(found.begin(), found.end());
  }
  return gone;
}

}  // namespace flr::remote
