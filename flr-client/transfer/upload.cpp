#include "flr-client/transfer/upload.h"

#include <algorithm>
#include <deque>
#include <memory>
#include <unordered_map>
#include <utility>

#include "flr-client/workcopy/originals.h"
#include "lib/api/object_calls.h"
#include "lib/base/error.h"
#include "lib/base/progress.h"
#include "lib/base/task_pool.h"
#include "lib/base/text.h"
#include "lib/content/chunk_list.h"
#include "lib/content/chunker.h"
#include "lib/content/earlier_chunks.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/content/text_diff.h"
#include "lib/os/disk.h"
#include "lib/os/disk_file.h"
#include "lib/os/file.h"
#include "lib/remote/session.h"

namespace flr::client {
namespace {

using remote::Outgoing;

std::uint64_t total_size(std::span<FileState* const> files) {
  std::uint64_t total = 0;
  for (const FileState* file : files) {
    total += file->disk->stamp.size;
  }
  return total;
}

Error changed_while_read(const FileState& file) {
  return {Code::kConflict, quote(file.path) + " changed while it was being read", "",
          "let the program that writes it finish, then try again"};
}

void check_unchanged(const FileState& file, const File& opened) {
  const DiskFile now = opened.examine();
  if (now.stamp != file.disk->stamp || (now.knows_mode && now.mode != file.disk->mode)) {
    throw changed_while_read(file);
  }
}

// The list of the previous version that held each piece: the best base for a delta.
std::unordered_map<Id, Id> previous_lists(const std::unordered_map<Id, std::string>& lists) {
  std::unordered_map<Id, Id> holders;
  for (const auto& [id, bytes] : lists) {
    const ChunkList pieces = parse_list(bytes);
    holders.emplace(pieces.front().id, id);
    holders.emplace(pieces.back().id, id);
  }
  return holders;
}

class Upload {
 public:
  // Without `send` it only hashes.
  Upload(WorkingCopy& copy, TakeObjects send, std::span<FileState* const> files)
      : copy_(copy),
        send_(std::move(send)),
        files_(files),
        progress_(copy.observer(), send_ ? "Sending" : "Reading", total_size(files)) {}

  void run() {
    // An edit in the same tick of the clock as the last one would leave the stamp as it is.
    std::int64_t newest = 0;
    for (const FileState* file : files_) {
      newest = std::max(newest, file->disk->stamp.ctime);
    }
    const std::int64_t clock = copy_.disk().clock_after(newest);

    // Workers read small files themselves. Large ones must be cut in order, which happens here.
    std::vector<FileState*> batch;
    std::uint64_t batch_bytes = 0;
    for (FileState* file : files_) {
      file->stamp_is_safe = file->disk->stamp.ctime < clock;
      if (file->disk->stamp.size > kSmallFileBytes) {
        cut_large(*file);
        continue;
      }
      if (batch.size() == api::kBatchObjects ||
          batch_bytes + file->disk->stamp.size > api::kBatchBytes) {
        pool_.add([this, full = std::exchange(batch, {})] { handle_small(full); });
        batch_bytes = 0;
      }
      batch.push_back(file);
      batch_bytes += file->disk->stamp.size;
    }
    handle_small(batch);
    pool_.wait();
    finish_large();
  }

 private:
  struct LargeFile {
    FileState* file;
    std::unordered_map<Id, std::string> earlier_lists;
    std::optional<EarlierChunks> earlier;
    std::deque<ChunkList> windows;  // Each is filled in by one worker.
  };

  static std::string read_small(Disk& disk, const FileState& file) {
    if (file.disk->mode == Mode::kSymlink) {
      return disk.read(file.path, Mode::kSymlink);
    }
    const File opened = disk.open(file.path);
    std::string content(file.disk->stamp.size, '\0');
    content.resize(opened.read_at(0, content));
    check_unchanged(file, opened);
    return content;
  }

  void handle_small(const std::vector<FileState*>& batch) {
    Disk disk(copy_.disk());
    std::deque<std::string> contents;
    std::vector<Outgoing> outgoing;
    for (FileState* file : batch) {
      const std::string& content = contents.emplace_back(read_small(disk, *file));
      // A file that stands for a symlink may have been overwritten with real content.
      if (file->disk->mode == Mode::kSymlink && !file->disk->knows_mode &&
          content.find_first_of(std::string_view("\0\n", 2)) != std::string::npos) {
        file->disk->mode = Mode::kFile;
      }
      file->content = entry_for(file->disk->mode, content);
      const Id previous = file->row.base ? file->row.base->id : Id();
      if (send_ && file->content->id != previous) {
        outgoing.push_back({file->content->id, content, previous, is_line_text(content)});
      }
    }
    send(outgoing);
    progress_.advance(total_size(batch));
  }

  void cut_large(FileState& file) {
    const std::uint64_t size = file.disk->stamp.size;
    if (size > kMaxFileBytes) {
      throw Error(Code::kTooLarge,
                  quote(file.path) + " is larger than " + human_bytes(kMaxFileBytes), "",
                  "split it, or ignore it");
    }
    LargeFile& large = large_files_.emplace_back(LargeFile{&file});
    if (send_ && file.row.base) {
      if (auto chunks = copy_.originals().chunks_of(*file.row.base, &large.earlier_lists)) {
        large.earlier.emplace(std::move(*chunks));
      }
    }
    const File opened = copy_.disk().open(file.path);
    for (std::uint64_t offset = 0; offset < size;) {
      const std::uint64_t start = offset;
      const std::size_t length = std::min<std::uint64_t>(api::kBatchBytes, size - offset);
      const std::shared_ptr<char[]> window = std::make_unique_for_overwrite<char[]>(length);
      if (opened.read_at(offset, {window.get(), length}) != length) {
        throw changed_while_read(file);
      }
      check_unchanged(file, opened);

      // What is not cut is read again with the next window.
      const std::string_view bytes(window.get(), length);
      ChunkList& chunks = large.windows.emplace_back(cut_chunks(bytes, offset + length == size));
      for (const Piece& chunk : chunks) {
        offset += chunk.size;
      }
      pool_.add([this, window, length, &chunks, &large, start] {
        handle_window({window.get(), length}, chunks, large, start);
      });
    }
  }

  void handle_window(std::string_view window, ChunkList& chunks, const LargeFile& large,
                     std::uint64_t start) {
    hash_chunks(window, chunks);
    std::vector<Outgoing> outgoing;
    std::size_t offset = 0;
    for (const Piece& chunk : chunks) {
      outgoing.push_back({chunk.id, window.substr(offset, chunk.size)});
      offset += chunk.size;
    }
    if (large.earlier) {
      const std::vector<Id> bases = large.earlier->find(chunks, start);
      for (std::size_t i = 0; i < bases.size(); ++i) {
        outgoing[i].previous = bases[i];
        outgoing[i].is_previous_guessed = true;
      }
    }
    send(outgoing);
    progress_.advance(offset);
  }

  // Builds each large file's lists, and sends them after the chunks, lowest level first.
  void finish_large() {
    std::deque<std::string> lists;
    std::vector<Outgoing> outgoing;
    for (LargeFile& large : large_files_) {
      ChunkList chunks;
      for (; !large.windows.empty(); large.windows.pop_front()) {
        chunks.insert(chunks.end(), large.windows.front().begin(), large.windows.front().end());
      }
      auto levels = build_lists(std::move(chunks));
      const Piece whole = levels.back().back().piece;
      large.file->content = Entry{large.file->disk->mode, whole.id, whole.size};
      if (!send_) {
        continue;
      }
      auto holders = previous_lists(large.earlier_lists);
      for (auto& level : levels) {
        for (ListObject& list : level) {
          const ChunkList pieces = parse_list(list.bytes);
          const Id previous =
              holders[pieces.front().id] ? holders[pieces.front().id] : holders[pieces.back().id];
          outgoing.push_back(
              {list.piece.id, lists.emplace_back(std::move(list.bytes)), previous, true});
        }
      }
    }
    send(outgoing);
  }

  void send(std::span<const Outgoing> outgoing) {
    if (send_) {
      send_(outgoing);
    }
  }

  WorkingCopy& copy_;
  const TakeObjects send_;
  const std::span<FileState* const> files_;
  Progress progress_;
  std::deque<LargeFile> large_files_;
  TaskPool pool_{remote::transfer_threads()};  // Last, so that it stops before the rest goes.
};

}  // namespace

void offer_files(WorkingCopy& copy, std::span<FileState* const> files, const TakeObjects& take) {
  if (!files.empty()) {
    Upload(copy, take, files).run();
  }
}

void hash_files(WorkingCopy& copy, std::span<FileState* const> files) {
  offer_files(copy, files, nullptr);
}

std::vector<Error> hash_readable_files(WorkingCopy& copy, std::span<FileState* const> files) {
  try {
    hash_files(copy, files);
    return {};
  } catch (const Error& error) {
    if (error.code() != Code::kBusy) {
      throw;
    }
    if (files.size() == 1) {
      return {error};
    }
  }
  // Halving finds those files, while the others are still read many at a time.
  std::vector<FileState*> unread(files.begin(), files.end());
  std::erase_if(unread, [](const FileState* file) { return file->content.has_value(); });
  const std::size_t half = unread.size() / 2;
  std::vector<Error> errors = hash_readable_files(copy, std::span(unread).first(half));
  std::ranges::move(hash_readable_files(copy, std::span(unread).subspan(half)),
                    std::back_inserter(errors));
  return errors;
}

void upload_files(WorkingCopy& copy, std::span<FileState* const> files) {
  if (files.empty()) {
    return;
  }
  const remote::Session& session = copy.server().session();
  remote::Patcher patcher;
  offer_files(copy, files, [&](std::span<const Outgoing> objects) {
    remote::send_objects(session, objects, &patcher,
                         [&](auto kept) { copy.originals().add(kept); });
  });
}

}  // namespace flr::client
