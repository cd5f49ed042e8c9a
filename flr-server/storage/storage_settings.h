// The section [Storage] of config.ini. docs/scaling.md explains each key.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "flr-server/storage/s3_client.h"

namespace flr::server {

struct StorageSettings {
  std::filesystem::path folder;  // Empty for none. It may be relative to the data folder.
  BucketSettings bucket;         // Its url is empty for none.
  std::uint64_t cache_bytes = std::uint64_t{1} << 30;
  std::uint64_t keep_below = 8 << 10;
  std::uint64_t backlog = std::uint64_t{1} << 30;

  // Returns false for an unknown key. Throws kInvalid for a bad value.
  bool apply(const std::string& key, std::string_view value);
  // Call it after the last key. Throws kInvalid, with `failure` as its message, if they do not fit.
  void finish(const std::filesystem::path& data_folder, const std::string& failure);
};

}  // namespace flr::server
