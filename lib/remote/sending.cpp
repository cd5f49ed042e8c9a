#include "lib/remote/sending.h"

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "lib/api/history_calls.h"
#include "lib/content/chunker.h"
#include "lib/os/machine.h"

namespace flr::remote {
namespace {

// `sources` has the object that each was packed from.
void put_objects(const Session& session, std::vector<api::Object> objects,
                 const std::vector<const Outgoing*>& sources, Patcher* patcher) {
  if (patcher != nullptr) {
    std::vector<std::string_view> contents(sources.size());
    std::ranges::transform(sources, contents.begin(), &Outgoing::bytes);
    patcher->shrink(session, objects, contents);
  }
  for (std::size_t i = 0; i < objects.size(); ++i) {
    // Trying a delta of unrelated bytes would only cost the server time. A few small ones may try.
    constexpr std::size_t kAlwaysTriedObjects = 4;
    if (sources[i]->is_previous_guessed && !objects[i].needs_previous &&
        objects.size() > kAlwaysTriedObjects) {
      objects[i].previous = Id();
    }
  }
  const bool has_patches = std::ranges::any_of(objects, &api::Object::needs_previous);
  try {
    session.call(api::PutObjects{std::move(objects)});
  } catch (const Error& error) {
    // A base may have been purged or damaged since, or a checksum has matched by chance.
    const Code code = error.code();
    if (!has_patches || (code != Code::kCorrupt && code != Code::kPurged &&
                         code != Code::kNotFound && code != Code::kBusy)) {
      throw;
    }
    api::PutObjects whole;
    for (const Outgoing* source : sources) {
      whole.objects.push_back(api::pack_object(source->id, source->bytes));
    }
    session.call(std::move(whole));
  }
}

void send_some(const Session& session, std::span<const Outgoing> batch, std::size_t bytes,
               Patcher* patcher, const std::function<void(std::span<const api::Object>)>& keep) {
  // Asking costs a round trip, which a few small objects are not worth.
  constexpr std::size_t kWorthAsking = 128 << 10;
  std::vector<Id> ids;
  for (const Outgoing& object : batch) {
    ids.push_back(object.id);
  }
  if (bytes > kWorthAsking) {
    ids = session.call(api::FindMissing{std::move(ids)}).ids;
  }
  std::unordered_set<Id> missing(ids.begin(), ids.end());

  std::vector<api::Object> upload;
  std::vector<const Outgoing*> sources;
  std::vector<api::Object> kept;
  for (const Outgoing& object : batch) {
    const bool is_missing = missing.erase(object.id) > 0;
    if (!is_missing && !object.keep_original) {
      continue;
    }
    api::Object packed = api::pack_object(object.id, object.bytes);
    packed.previous = object.previous;
    if (object.keep_original) {
      kept.push_back(packed);
    }
    if (is_missing) {
      upload.push_back(std::move(packed));
      sources.push_back(&object);
    }
  }
  if (!upload.empty()) {
    put_objects(session, std::move(upload), sources, patcher);
  }
  if (!kept.empty()) {
    keep(kept);
  }
}

}  // namespace

void send_objects(const Session& session, std::span<const Outgoing> objects, Patcher* patcher,
                  const std::function<void(std::span<const api::Object>)>& keep) {
  while (!objects.empty()) {
    std::size_t count = 0;
    std::size_t bytes = 0;
    for (; count < std::min(objects.size(), api::kBatchObjects) && bytes < api::kBatchBytes;
         ++count) {
      bytes += objects[count].bytes.size();
    }
    send_some(session, objects.first(count), bytes, patcher, keep);
    objects = objects.subspan(count);
  }
}

std::size_t transfer_threads() {
  return std::min<std::size_t>(core_count() + 2, 8);
}

Piece Uploader::add_object(ObjectKind kind, std::string bytes, const Id& previous) {
  const Piece piece{Id::of(kind, bytes), bytes.size()};
  batch_->bytes += bytes.size();
  batch_->objects.push_back({piece.id, batch_->contents.emplace_back(std::move(bytes)), previous});
  if (batch_->bytes >= api::kBatchBytes || batch_->objects.size() == api::kBatchObjects) {
    send_batch();
  }
  return piece;
}

Piece Uploader::add(std::uint64_t size, const std::function<void(std::span<char>)>& read,
                    const Id& previous) {
  std::string window(std::min<std::uint64_t>(size, kSmallFileBytes), '\0');
  read(window);
  if (size == window.size()) {
    return add_object(ObjectKind::kChunk, std::move(window), previous);
  }
  ChunkList chunks;
  for (std::uint64_t unread = size - window.size(); !window.empty();) {
    std::string_view rest = window;
    while (rest.size() >= (unread > 0 ? kMaxChunkBytes : 1)) {
      chunks.push_back(
          add_object(ObjectKind::kChunk, std::string(rest.substr(0, first_chunk_length(rest)))));
      rest.remove_prefix(chunks.back().size);
    }
    const std::size_t more = std::min<std::uint64_t>(unread, kSmallFileBytes);
    window.erase(0, window.size() - rest.size()).append(more, '\0');
    read(std::span(window).last(more));
    unread -= more;
  }
  Piece whole;
  for (auto& level : build_lists(std::move(chunks))) {
    for (ListObject& list : level) {
      whole = list.piece;
      add_object(ObjectKind::kList, std::move(list.bytes));
    }
  }
  return whole;
}

void Uploader::send_batch() {
  sender_.add([this, full = std::exchange(batch_, std::make_shared<Batch>())] {
    send_objects(session_, full->objects);
  });
}

void Uploader::finish() {
  send_batch();
  sender_.wait();
}

std::uint64_t stage_changes(const Session& session, const std::string& key,
                            std::vector<Change>& changes) {
  std::uint64_t staged = 0;
  for (; changes.size() > api::kPageItems; staged += api::kPageItems) {
    const auto page = changes.end() - api::kPageItems;
    session.call(
        api::StageChanges{key, {std::move_iterator(page), std::move_iterator(changes.end())}});
    changes.erase(page, changes.end());
  }
  return staged;
}

}  // namespace flr::remote
