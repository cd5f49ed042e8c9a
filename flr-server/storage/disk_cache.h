// Bytes by key, in a folder of bounded size that may be lost at any time.
//
// Values are appended to a few large files, and the oldest file goes when the room is used up. A
// value that is read shortly before its file would go is appended again. Nothing is synced, so each
// value has a checksum. No function throws: damage and a full disk only make values absent.
// Threads: any.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lib/sqlite/database.h"

namespace flr::server {

class DiskCache {
 public:
  static constexpr std::uint64_t kMinBytes = 16 << 20;

  struct Item {
    std::string key;
    std::string_view value;
  };

  // The folder must be for this cache alone.
  DiskCache(std::filesystem::path folder, std::uint64_t max_bytes);

  std::vector<std::optional<std::string>> find(std::span<const std::string> keys) noexcept;
  void add(std::span<const Item> items) noexcept;
  void clear() noexcept;

 private:
  struct Place {
    std::uint64_t file = 0;  // 0 if the key is absent.
    std::uint64_t start = 0;
    std::uint64_t length = 0;
    std::uint32_t checksum = 0;
  };

  [[nodiscard]] std::filesystem::path path_of(std::uint64_t file) const;
  [[nodiscard]] std::optional<std::string> read(const std::string& key, const Place& place) const;
  void append(std::span<const Item> items);
  void recover_from(const std::exception& exception) noexcept;

  // These need the mutex.
  sqlite::Database& index();
  Place reserve(std::uint64_t length);
  void remove_everything();

  const std::filesystem::path folder_;
  const std::uint64_t max_bytes_;
  std::mutex mutex_;
  std::optional<sqlite::Database> index_;
  std::map<std::uint64_t, std::uint64_t> sizes_;  // Of the files, by their rising numbers.
  std::uint64_t total_ = 0;
  std::uint64_t last_file_ = 0;
};

}  // namespace flr::server
