#include "flr-client/transfer/download.h"

#include <mutex>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "flr-client/workcopy/journal.h"
#include "lib/api/object_calls.h"
#include "lib/base/error.h"
#include "lib/base/progress.h"
#include "lib/base/task_pool.h"
#include "lib/base/text.h"
#include "lib/content/chunk_list.h"
#include "lib/content/chunker.h"
#include "lib/content/earlier_chunks.h"
#include "lib/content/id.h"
#include "lib/content/text_diff.h"
#include "lib/os/disk.h"
#include "lib/os/disk_file.h"
#include "lib/os/file.h"
#include "lib/os/paths.h"
#include "lib/remote/fetching.h"
#include "lib/remote/sending.h"
#include "lib/remote/session.h"

namespace flr::client {
namespace {

// Where a chunk lies, or should.
struct ChunkPlace {
  const FileAt* file;
  std::uint64_t offset;
  Piece chunk;
  bool may_be_there = false;  // An interrupted download may have left it in place.
  Id previous;  // The chunk that the file's old version has there, if that is another.

  [[nodiscard]] bool is_whole_file() const { return file->entry.size <= kSmallFileBytes; }
};

std::vector<ChunkPlace> places_of(const FileAt& file, const ChunkList& chunks,
                                  bool may_be_there = false) {
  std::vector<ChunkPlace> places;
  std::uint64_t offset = 0;
  for (const Piece& chunk : chunks) {
    places.push_back({&file, offset, chunk, may_be_there});
    offset += chunk.size;
  }
  return places;
}

// Keeps the file that was used last open, because chunks of one file come in runs.
struct OpenFile {
  const FileAt* which = nullptr;
  File file;
  bool is_busy = false;  // Another program does not let us read it.
};

class Download {
 public:
  Download(WorkingCopy& copy, std::span<const FileAt> donors, std::uint64_t total)
      : copy_(copy), progress_(copy.observer(), "Receiving", total) {
    for (const FileAt& donor : donors) {
      const auto chunks =
          donor.entry.is_regular() ? copy.originals().chunks_of(donor.entry) : std::nullopt;
      for (const ChunkPlace& place : places_of(donor, chunks.value_or(ChunkList()))) {
        at_hand_.emplace(place.chunk.id, place);
      }
      // The new version of a small text is kept as it arrives, and so must come compressed.
      if (chunks && donor.entry.size >= kMinChunkBytes && !is_text_kept(donor)) {
        old_chunks_.emplace(donor.path, *chunks);
      }
    }
  }

  void run(std::span<const FileAt> wanted) {
    const auto lists = gather_lists(wanted);
    const std::unordered_set<const FileAt*> resumed = take_leftovers(wanted);
    std::vector<ChunkPlace> batch;
    std::uint64_t batch_bytes = 0;
    for (const FileAt& file : wanted) {
      if (file.entry.size > kSmallFileBytes && !resumed.contains(&file)) {
        copy_.disk().create(staged_path(file.path), file.entry.mode);
      }
      const auto read_list = [&](const Id& id) { return lists.at(id); };
      const ChunkList chunks = flatten(file.entry.piece(), read_list);
      std::vector<ChunkPlace> places = places_of(file, chunks, resumed.contains(&file));
      if (auto old = old_chunks_.extract(file.path)) {
        const std::vector<Id> bases = EarlierChunks(std::move(old.mapped())).find(chunks, 0);
        for (std::size_t i = 0; i < places.size(); ++i) {
          places[i].previous = bases[i];
        }
      }
      for (const ChunkPlace& place : places) {
        if (batch.size() == api::kBatchObjects ||
            batch_bytes + place.chunk.size > api::kBatchBytes) {
          pool_.add([this, full = std::exchange(batch, {})] { fill(full); });
          batch_bytes = 0;
        }
        batch.push_back(place);
        batch_bytes += place.chunk.size;
      }
    }
    fill(batch);
    pool_.wait();
  }

 private:
  bool is_text_kept(const FileAt& donor) {
    return donor.entry.size <= kSmallFileBytes && had_originals_ &&
           copy_.originals().find(donor.entry.id);
  }

  // The server is asked only if something must be fetched, so that a revert can work without it.
  const remote::Session& session() {
    const std::lock_guard lock(connect_mutex_);
    return copy_.server().session();
  }

  // Moves into the stage the files that an earlier try had begun. Each chunk in them is checked.
  std::unordered_set<const FileAt*> take_leftovers(std::span<const FileAt> wanted) {
    std::unordered_set<const FileAt*> taken;
    Disk& disk = copy_.disk();
    if (!path_exists(copy_.control("partial"))) {
      return taken;
    }
    for (const FileAt& file : wanted) {
      std::optional<DiskFile> left = disk.examine(leftover_path(file.path));
      if (left) {
        left->assume_mode(file.entry.mode);
      }
      if (left && file.entry.is_regular() && left->mode == file.entry.mode && left->is_storable() &&
          left->is_writable && left->stamp.size <= file.entry.size) {
        disk.move(leftover_path(file.path), staged_path(file.path));
        taken.insert(&file);
      }
    }
    return taken;
  }

  // Only an error about the content itself is about one file.
  [[nodiscard]] Error naming(const FileAt& file, const Error& error) const {
    const bool is_about_content = error.code() == Code::kCorrupt || error.code() == Code::kPurged;
    return is_about_content ? error.within("cannot fetch " + copy_.quoted(file.path)) : error;
  }

  std::unordered_map<Id, std::string> fetch_lists(std::span<const FileAt> wanted,
                                                  std::span<const Entry> unknown) {
    try {
      return remote::fetch_lists(session(), unknown);
    } catch (const Error& error) {
      if (error.code() != Code::kCorrupt && error.code() != Code::kPurged) {
        throw;
      }
      if (wanted.size() == 1) {
        throw naming(wanted[0], error);
      }
      // They shared their calls, so only asking for each shows which it was.
      for (const FileAt& file : wanted) {
        fetch_lists({&file, 1}, {&file.entry, 1});
      }
      throw;
    }
  }

  std::unordered_map<Id, std::string> gather_lists(std::span<const FileAt> wanted) {
    std::unordered_map<Id, std::string> lists;
    std::vector<Entry> unknown;
    for (const FileAt& file : wanted) {
      if (!copy_.originals().chunks_of(file.entry, &lists)) {
        unknown.push_back(file.entry);
      }
    }
    if (!unknown.empty()) {
      auto fetched = fetch_lists(wanted, unknown);
      std::vector<api::Object> originals;
      originals.reserve(fetched.size());
      for (const auto& [id, bytes] : fetched) {
        originals.push_back({id, bytes.size(), false, bytes});
      }
      copy_.originals().add(originals);
      lists.merge(fetched);
    }
    return lists;
  }

  // Returns nullopt if no donor has the chunk, or the donor has changed since or cannot be read.
  std::optional<std::string> from_donor(Disk& disk, OpenFile& donor, const Piece& chunk) const {
    const auto found = at_hand_.find(chunk.id);
    if (found == at_hand_.end()) {
      return std::nullopt;
    }
    const ChunkPlace& place = found->second;
    if (donor.which != place.file) {
      donor = {place.file, File()};
    }
    try {
      if (!donor.is_busy && !donor.file.is_open()) {
        donor.file = disk.open(place.file->path);
      }
      return donor.is_busy ? std::nullopt : read_chunk(donor.file, place.offset, chunk);
    } catch (const Error& error) {
      donor.is_busy = error.code() == Code::kBusy;
      return donor.is_busy ? std::nullopt : throw;
    }
  }

  static std::optional<std::string> read_chunk(const File& file, std::uint64_t offset,
                                               const Piece& chunk) {
    std::string bytes(chunk.size, '\0');
    bytes.resize(file.read_at(offset, bytes));
    const bool is_right = Id::of(ObjectKind::kChunk, bytes) == chunk.id;
    return is_right ? std::optional(std::move(bytes)) : std::nullopt;
  }

  static void store(Disk& disk, OpenFile& target, const ChunkPlace& place, std::string_view bytes) {
    const FileAt& file = *place.file;
    if (bytes.size() != place.chunk.size ||
        (file.entry.mode == Mode::kSymlink && bytes.find('\0') != std::string_view::npos)) {
      throw Error(Code::kCorrupt,
                  "the server's content for " + quote(file.path) + " does not fit its entry", "",
                  "tell the server's admin");
    }
    if (place.is_whole_file() && !place.may_be_there) {
      disk.write(staged_path(file.path), file.entry.mode, bytes);
      return;
    }
    if (target.which != &file) {
      target = {&file, disk.reopen(staged_path(file.path))};
    }
    target.file.write_at(place.offset, bytes);
  }

  void fill(const std::vector<ChunkPlace>& batch) {
    Disk disk(copy_.disk());
    OpenFile donor;
    OpenFile target;
    std::vector<const ChunkPlace*> remote;
    std::vector<Id> ids;
    remote::EarlierVersions earlier{
        .read = [&](const Id& id) { return from_donor(disk, donor, at_hand_.at(id).chunk); }};
    std::uint64_t total = 0;
    for (const ChunkPlace& place : batch) {
      total += place.chunk.size;
      if (place.may_be_there &&
          read_chunk(disk.open(staged_path(place.file->path)), place.offset, place.chunk)) {
        continue;
      }
      auto bytes = place.is_whole_file() && had_originals_ ? copy_.originals().find(place.chunk.id)
                                                           : std::nullopt;
      bytes = bytes ? std::move(bytes) : from_donor(disk, donor, place.chunk);
      if (bytes) {
        store(disk, target, place, *bytes);
      } else {
        remote.push_back(&place);
        ids.push_back(place.chunk.id);
        if (place.previous) {
          earlier.ids.emplace(place.chunk.id, place.previous);
        }
      }
    }

    if (!ids.empty()) {
      std::vector<api::Object> originals;
      auto place = remote.begin();
      const auto take = [&](api::Object& object, std::string_view bytes) {
        store(disk, target, **place, bytes);
        if ((*place++)->is_whole_file() && is_line_text(bytes)) {
          originals.push_back(std::move(object));
        }
      };
      try {
        remote::fetch_objects(session(), ids, take, std::move(earlier));
      } catch (const Error& error) {
        throw naming(*(*place)->file, error);
      }
      copy_.originals().add(originals);
    }
    progress_.advance(total);
  }

  WorkingCopy& copy_;
  const bool had_originals_ = path_exists(copy_.control("originals.db"));
  Progress progress_;
  std::unordered_map<Id, ChunkPlace> at_hand_;
  std::unordered_map<std::string, ChunkList> old_chunks_;  // By the donors' paths.
  std::mutex connect_mutex_;
  TaskPool pool_{remote::transfer_threads()};  // Last, so that it stops before the rest goes.
};

}  // namespace

std::uint64_t bytes_to_download(WorkingCopy& copy, std::span<const FileAt> wanted,
                                std::span<const FileAt> donors) {
  std::unordered_set<Id> at_hand;
  for (const FileAt& donor : donors) {
    for (const Piece& chunk : copy.originals().chunks_of(donor.entry).value_or(ChunkList())) {
      at_hand.insert(chunk.id);
    }
  }
  std::vector<Id> ids(wanted.size());
  std::ranges::transform(wanted, ids.begin(), [](const FileAt& file) { return file.entry.id; });
  const std::unordered_set<Id> gone = remote::find_gone(copy.server().session(), ids);
  std::vector<Entry> files;
  for (const FileAt& file : wanted) {
    if (!gone.contains(file.entry.id)) {
      files.push_back(file.entry);
    }
  }

  const auto lists = remote::fetch_lists(copy.server().session(), files);
  std::uint64_t bytes = 0;
  for (const Entry& file : files) {
    for (const Piece& chunk : flatten(file.piece(), [&](const Id& id) { return lists.at(id); })) {
      bytes += at_hand.contains(chunk.id) ? 0 : chunk.size;
    }
  }
  return bytes;
}

void download_files(WorkingCopy& copy, std::span<const FileAt> wanted,
                    std::span<const FileAt> donors) {
  std::uint64_t total = 0;
  for (const FileAt& file : wanted) {
    total += file.entry.size;
  }
  if (!wanted.empty()) {
    Download(copy, donors, total).run(wanted);
  }
}

}  // namespace flr::client
