// Gives the server those of some objects that it lacks.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lib/api/object_calls.h"
#include "lib/base/task_pool.h"
#include "lib/content/chunk_list.h"
#include "lib/content/earlier_chunks.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/remote/patching.h"
#include "lib/remote/session.h"

namespace flr::remote {

struct Outgoing {
  Id id;
  std::string_view bytes;
  Id previous;  // An earlier version, as a base for a delta.
  bool keep_original = false;
  // The base is only a guess, as for a part of a large file. It is named only if a patch bears it
  // out.
  bool is_previous_guessed = false;
};

// Sends those that the server lacks. They are on its disk when this returns. `keep` is given the
// objects that have `keep_original` set, in their packed form. Threads: any.
void send_objects(const Session& session, std::span<const Outgoing> objects,
                  Patcher* patcher = nullptr,
                  const std::function<void(std::span<const api::Object>)>& keep = nullptr);

// Sends ahead those changes of a commit or shelf that don't fit into one call, and leaves the rest
// in `changes`. Returns how many were sent.
std::uint64_t stage_changes(const Session& session, const std::string& key,
                            std::vector<Change>& changes);

// The chunks of a version that is about to be replaced. A new version must be able to replace one
// that is purged or damaged, so there are none then.
ChunkList chunks_to_replace(const Session& session, const Entry& file);

// How many transfers to have under way: enough to keep every core busy while some of them wait
// for the network, and few enough to bound memory.
std::size_t transfer_threads();

// Sends files that can be read only once, from start to end. One batch travels while the next is
// being cut, and batches arrive in order. Threads: one at a time.
class Uploader {
 public:
  explicit Uploader(const Session& session) : session_(session) {}

  // `read` fills all that it is given, or throws.
  Piece add(std::uint64_t size, const std::function<void(std::span<char>)>& read,
            const Id& previous = {});
  // The same for the next version of a file that the server has. Each changed chunk is offered as a
  // delta of the one that `before` has at that place.
  Piece add_version(std::uint64_t size, const std::function<void(std::span<char>)>& read,
                    const std::optional<Entry>& before);
  // For a file of up to kSmallFileBytes that is in memory.
  Piece add_small(std::string bytes, const Id& previous) {
    return add_object(ObjectKind::kChunk, std::move(bytes), previous);
  }
  // Returns once the server has everything.
  void finish();

 private:
  struct Batch {
    std::deque<std::string> contents;
    std::vector<Outgoing> objects;
    std::size_t bytes = 0;
  };

  Piece add_large(std::uint64_t size, const std::function<void(std::span<char>)>& read,
                  const EarlierChunks& earlier);
  Piece add_object(ObjectKind kind, std::string bytes, const Id& previous = {});
  void add_to_batch(Outgoing object, std::string bytes);
  void send_batch();

  const Session& session_;
  std::shared_ptr<Batch> batch_ = std::make_shared<Batch>();
  std::optional<Patcher> patcher_;  // Only for what add_version() sends.
  TaskPool sender_{1};
};

}  // namespace flr::remote
