#include "flr-client/workcopy/folder_cache.h"

#include <algorithm>
#include <cstring>
#include <unordered_set>

#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/content/path.h"

namespace flr::client {
namespace {

// Reading this many rows takes about as long as the syncs of one write.
constexpr std::size_t kRowsWorthSaving = 1000;

// A stamp means something on one machine only, so it is kept in that machine's byte order.
void put_stamp(std::string& out, const Stamp& stamp) {
  out.append(reinterpret_cast<const char*>(&stamp), sizeof stamp);
}

Stamp take_stamp(ByteReader& in) {
  Stamp stamp;
  std::memcpy(&stamp, in.take(sizeof stamp).data(), sizeof stamp);
  return stamp;
}

// The number of rows and the rows; then, if the listing has a stamp, that and its names.
std::string encode_record(const FolderRecord& record) {
  std::string out;
  put_varint(out, record.rows.size());
  for (const RowStamp& row : record.rows) {
    put_sized(out, row.path);
    put_stamp(out, row.stamp);
    out += row.clean_mode ? static_cast<char>(*row.clean_mode) : '\0';
    out += static_cast<char>(row.present);
  }
  if (record.listing.names_stamp) {
    put_stamp(out, *record.listing.names_stamp);
    for (const auto& [name, file] : record.listing.files) {
      put_sized(out, name);
      out += static_cast<char>(file.is_folder());
    }
  }
  return out;
}

FolderRecord decode_record(std::string_view bytes) {
  ByteReader in(bytes);
  FolderRecord record{.is_stored = true};
  const std::uint64_t count = in.varint();
  record.rows.reserve(std::min<std::uint64_t>(count, bytes.size() / sizeof(Stamp)));
  while (record.rows.size() < count) {
    RowStamp& row = record.rows.emplace_back(RowStamp{std::string(in.sized()), take_stamp(in)});
    if (const std::uint8_t mode = in.byte()) {
      row.clean_mode = static_cast<Mode>(mode);
    }
    row.present = in.byte() != 0;
  }
  if (!in.at_end()) {
    record.listing.names_stamp = take_stamp(in);
    record.listing.files.reserve(count);
  }
  while (!in.at_end()) {
    const std::string_view name = in.sized();
    record.listing.files.emplace_back(name, DiskFile{in.byte() != 0 ? Mode::kFolder : Mode::kFile});
  }
  return record;
}

std::unordered_set<std::string_view> folders_above(const std::vector<FileState>& files) {
  std::unordered_set<std::string_view> folders;
  for (const FileState& file : files) {
    std::string_view folder = parent_path(file.path);
    while (folders.insert(folder).second) {
      folder = parent_path(folder);
    }
  }
  return folders;
}

// The holder needs a few microseconds, and going to sleep would cost many times that.
std::unique_lock<std::mutex> lock_eagerly(std::mutex& mutex) {
  constexpr int kTries = 1000;
  for (int i = 0; i < kTries; ++i) {
    if (mutex.try_lock()) {
      return {mutex, std::adopt_lock};
    }
  }
  return std::unique_lock(mutex);
}

}  // namespace

FolderCache::FolderCache(WorkingCopy& copy) : copy_(copy), index_version_(copy.index().version()) {}

FolderRecord FolderCache::read(const std::string& folder) {
  std::unique_lock lock = lock_eagerly(index_mutex_);
  if (const std::optional<std::string> bytes = copy_.index().folder_record(folder)) {
    lock.unlock();
    try {
      return decode_record(*bytes);
    } catch (const Error&) {
      // The rows have all that a damaged record had.
      lock.lock();
    }
  }
  return {copy_.index().stamps_in(folder)};
}

void FolderCache::offer(const std::string& folder, const FolderRecord& record) {
  Offer offer{folder, encode_record(record), record.rows.size()};
  const std::lock_guard lock(offers_mutex_);
  offers_.push_back(std::move(offer));
}

void FolderCache::save(const std::vector<FileState>& changed) {
  const std::unordered_set<std::string_view> changing = folders_above(changed);
  std::erase_if(offers_, [&](const Offer& offer) { return changing.contains(offer.folder); });
  std::size_t rows = 0;
  for (const Offer& offer : offers_) {
    rows += offer.rows;
  }
  if (rows < kRowsWorthSaving) {
    return;
  }
  std::ranges::sort(offers_, {}, &Offer::folder);
  copy_.remember([this](Index& index) {
    // Another reader may have changed rows since the snapshot.
    if (index.version() != index_version_) {
      return;
    }
    for (const Offer& offer : offers_) {
      index.set_folder_record(offer.folder, offer.record);
    }
  });
}

}  // namespace flr::client
