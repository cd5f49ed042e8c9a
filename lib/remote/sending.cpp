#include "lib/remote/sending.h"

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "lib/api/history_calls.h"
#include "lib/content/chunker.h"
#include "lib/os/machine.h"
#include "lib/remote/fetching.h"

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

ChunkList chunks_to_replace(const Session& session, const Entry& file) {
  try {
    const auto lists = fetch_lists(session, {&file, 1});
    return flatten(file.piece(), [&](const Id& id) { return lists.at(id); });
  } catch (const Error& error) {
    if (error.code() != Code::kPurged && error.code() != Code::kCorrupt) {
      throw;
    }
    return {};
  }
}

void Uploader::add_to_batch(Outgoing object, std::string bytes) {
  object.bytes = batch_->contents.emplace_back(std::move(bytes));
  batch_->bytes += object.bytes.size();
  batch_->objects.push_back(object);
  if (batch_->bytes >= api::kBatchBytes || batch_->objects.size() == api::kBatchObjects) {
    send_batch();
  }
}

Piece Uploader::add_object(ObjectKind kind, std::string bytes, const Id& previous) {
  const Piece piece{Id::of(kind, bytes), bytes.size()};
  add_to_batch({.id = piece.id, .previous = previous}, std::move(bytes));
  return piece;
}

Piece Uploader::add(std::uint64_t size, const std::function<void(std::span<char>)>& read,
                    const Id& previous) {
  if (size > kSmallFileBytes) {
    return add_large(size, read, EarlierChunks({}));
  }
  std::string bytes(size, '\0');
  read(bytes);
  return add_small(std::move(bytes), previous);
}

Piece Uploader::add_version(std::uint64_t size, const std::function<void(std::span<char>)>& read,
                            const std::optional<Entry>& before) {
  if (size <= kSmallFileBytes || !before) {
    return add(size, read, before.value_or(Entry()).id);
  }
  if (!patcher_) {
    patcher_.emplace();
  }
  return add_large(size, read, EarlierChunks(chunks_to_replace(session_, *before)));
}

Piece Uploader::add_large(std::uint64_t size, const std::function<void(std::span<char>)>& read,
                          const EarlierChunks& earlier) {
  ChunkList chunks;
  std::string window;
  for (std::uint64_t unread = size; unread > 0;) {
    const std::uint64_t start = size - unread - window.size();
    const std::size_t more = std::min<std::uint64_t>(unread, kSmallFileBytes);
    window.append(more, '\0');
    read(std::span(window).last(more));
    unread -= more;

    // What is not cut stays in the window for the next round.
    ChunkList cut = cut_chunks(window, unread == 0);
    hash_chunks(window, cut);
    const std::vector<Id> bases = earlier.find(cut, start);
    std::size_t used = 0;
    for (std::size_t i = 0; i < cut.size(); used += cut[i++].size) {
      add_to_batch({.id = cut[i].id, .previous = bases[i], .is_previous_guessed = true},
                   window.substr(used, cut[i].size));
    }
    window.erase(0, used);
    chunks.insert(chunks.end(), cut.begin(), cut.end());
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
  Patcher* const patcher = patcher_ ? &*patcher_ : nullptr;
  sender_.add([this, patcher, full = std::exchange(batch_, std::make_shared<Batch>())] {
    send_objects(session_, full->objects, patcher);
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
