#include "flr-server/storage/disk_cache.h"

#include <zlib.h>

#include "flr-server/log.h"
#include "flr-server/store/disk_reserve.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/os/file.h"

namespace flr::server {
namespace {

constexpr std::array kCacheSteps = {R"sql(
CREATE TABLE items(
  key BLOB PRIMARY KEY,
  file INTEGER NOT NULL,
  start INTEGER NOT NULL,
  length INTEGER NOT NULL,
  checksum INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX items_by_file ON items(file);
)sql"};

// It covers the key, since after a crash the index may point at the value of another.
std::uint32_t checksum_of(std::string_view key, std::string_view value) {
  uLong sum = 0;
  for (const std::string_view part : {key, value}) {
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(part.data()), part.size());
  }
  return sum;
}

}  // namespace

// A tenth of the room, and 2 MiB for its log, are left to the index.
DiskCache::DiskCache(std::filesystem::path folder, std::uint64_t max_bytes)
    : folder_(std::move(folder)), max_bytes_(max_bytes / 10 * 9 - (2 << 20)) {}

std::filesystem::path DiskCache::path_of(std::uint64_t file) const {
  return folder_ / std::to_string(file);
}

sqlite::Database& DiskCache::index() {
  if (index_) {
    return *index_;
  }
  std::filesystem::create_directories(folder_);
  std::filesystem::permissions(folder_, std::filesystem::perms::owner_all);
  sizes_.clear();
  total_ = 0;
  for (const auto& item : std::filesystem::directory_iterator(folder_)) {
    if (const auto file = parse_number(item.path().filename().string())) {
      total_ += sizes_[*file] = item.file_size();
      last_file_ = std::max(last_file_, *file);
    }
  }
  index_.emplace(folder_ / "index.db", sqlite::Database::Access::kCreate);
  index_->migrate({"a cache's index", 0x464c524b /* "FLRK" */, kCacheSteps});
  index_->execute(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 400");
  return *index_;
}

void DiskCache::remove_everything() {
  index_.reset();
  sizes_.clear();
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void DiskCache::clear() noexcept {
  const std::lock_guard lock(mutex_);
  remove_everything();
}

void DiskCache::recover_from(const std::exception& exception) noexcept {
  const Error error = as_error(exception);
  log_event(LogEvent::kCacheFailed, {{"error", error.summary()}});
  const std::lock_guard lock(mutex_);
  index_.reset();
  if (error.code() == Code::kCorrupt || error.code() == Code::kNewerFormat) {
    remove_everything();
  }
}

std::optional<std::string> DiskCache::read(const std::string& key, const Place& place) const {
  if (place.file == 0 || place.length > max_bytes_) {
    return std::nullopt;
  }
  try {
    std::string value(place.length, '\0');
    value.resize(File::open(path_of(place.file), Open::kRead).read_at(place.start, value));
    if (checksum_of(key, value) == place.checksum) {
      return value;
    }
  } catch (const Error&) {
    // Its file has gone since it was looked up, or is unreadable.
  }
  return std::nullopt;
}

std::vector<std::optional<std::string>> DiskCache::find(
    std::span<const std::string> keys) noexcept {
  std::vector<std::optional<std::string>> values(keys.size());
  try {
    std::unique_lock lock(mutex_);
    std::vector<Place> places;
    for (const std::string& key : keys) {
      const auto row =
          index().select_one<std::uint64_t, std::uint64_t, std::uint64_t, std::uint32_t>(
              "SELECT file, start, length, checksum FROM items WHERE key = ?", sqlite::Blob{key});
      places.push_back(row ? std::make_from_tuple<Place>(*row) : Place());
    }
    const bool is_full = total_ > max_bytes_ / 10 * 9 && !sizes_.empty();
    const std::uint64_t last_old = is_full ? sizes_.begin()->first + sizes_.size() / 4 : 0;
    lock.unlock();

    std::vector<Item> renewed;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      values[i] = read(keys[i], places[i]);
      if (values[i] && places[i].file <= last_old) {
        renewed.push_back({keys[i], *values[i]});
      }
    }
    add(renewed);
  } catch (const std::exception& exception) {
    recover_from(exception);
  }
  return values;
}

DiskCache::Place DiskCache::reserve(std::uint64_t length) {
  constexpr std::uint64_t kMaxFileBytes = 64 << 20;
  while (!sizes_.empty() && total_ + length > max_bytes_) {
    const auto [oldest, size] = *sizes_.begin();
    std::filesystem::remove(path_of(oldest));
    index().run("DELETE FROM items WHERE file = ?", oldest);
    sizes_.erase(oldest);
    total_ -= size;
  }
  if (!sizes_.contains(last_file_) ||
      sizes_[last_file_] >= std::min(kMaxFileBytes, max_bytes_ / 16)) {
    ++last_file_;
  }
  total_ += length;
  return {last_file_, std::exchange(sizes_[last_file_], sizes_[last_file_] + length), length};
}

void DiskCache::append(std::span<const Item> items) {
  std::uint64_t length = 0;
  for (const Item& item : items) {
    length += item.value.size();
  }
  std::unique_lock lock(mutex_);
  index();
  if (length > max_bytes_ || is_down_to_reserve(folder_)) {
    return;
  }
  Place next = reserve(length);
  const File file = File::open(path_of(next.file), Open::kWrite, Readers::kOwnerOnly);
  lock.unlock();

  std::vector<Place> places;
  for (const auto& [key, value] : items) {
    file.write_at(next.start, value);
    places.push_back({next.file, next.start, value.size(), checksum_of(key, value)});
    next.start += value.size();
  }

  lock.lock();
  sqlite::Transaction transaction(index());
  for (std::size_t i = 0; i < items.size() && sizes_.contains(next.file); ++i) {
    index().run(
        "INSERT OR REPLACE INTO items(key, file, start, length, checksum) VALUES (?, ?, ?, ?, ?)",
        sqlite::Blob{items[i].key}, next.file, places[i].start, places[i].length,
        places[i].checksum);
  }
  transaction.commit();
}

void DiskCache::add(std::span<const Item> items) noexcept {
  try {
    if (!items.empty()) {
      append(items);
    }
  } catch (const std::exception& exception) {
    recover_from(exception);
  }
}

}  // namespace flr::server
