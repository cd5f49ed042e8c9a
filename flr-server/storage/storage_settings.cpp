#include "flr-server/storage/storage_settings.h"

#include <algorithm>
#include <map>

#include "flr-server/storage/disk_cache.h"
#include "lib/base/text.h"
#include "lib/remote/url.h"

namespace flr::server {
namespace {

std::uint64_t size_setting(std::string_view value) {
  const std::optional<std::uint64_t> bytes = parse_size(value);
  if (!bytes || *bytes > INT64_MAX) {
    throw Error(Code::kInvalid, quote(value) + " is not a size such as 64K, 500M or 2G");
  }
  return *bytes;
}

void set_address(BucketSettings& bucket, std::string_view value) {
  const remote::WebAddress address = remote::WebAddress::parse(value);
  if (address.prefix.empty()) {
    throw Error(Code::kInvalid, quote(value) + " names no bucket; write it as https://HOST/BUCKET");
  }
  const std::size_t end = address.prefix.find('/', 1);
  bucket.url = address.origin + address.prefix.substr(0, end);
  bucket.prefix = end == std::string::npos ? "" : address.prefix.substr(end + 1) + '/';
}

}  // namespace

bool StorageSettings::apply(const std::string& key, std::string_view value) {
  const std::map<std::string, std::string*> texts = {{"region", &bucket.region},
                                                     {"access_key", &bucket.access_key},
                                                     {"secret_key", &bucket.secret_key}};
  const std::map<std::string, std::uint64_t*> sizes = {
      {"cache", &cache_bytes}, {"keep_below", &keep_below}, {"backlog", &backlog}};
  if (texts.contains(key)) {
    *texts.at(key) = value;
  } else if (sizes.contains(key)) {
    *sizes.at(key) = size_setting(value);
  } else if (key == "folder") {
    folder = value;
  } else if (key == "bucket") {
    set_address(bucket, value);
  } else if (key == "ca") {
    bucket.ca = value;
  } else {
    return false;
  }
  if (cache_bytes != 0 && cache_bytes < DiskCache::kMinBytes) {
    throw Error(Code::kInvalid, "a cache has at least 16M, or else 0 for none");
  }
  return true;
}

void StorageSettings::finish(const std::filesystem::path& data_folder, const std::string& failure) {
  if (bucket.url.empty() != bucket.access_key.empty() ||
      bucket.url.empty() != bucket.secret_key.empty()) {
    throw Error(Code::kInvalid, failure,
                "[Storage] has only some of bucket, access_key and secret_key",
                "set all three, or none");
  }
  if (!bucket.ca.empty()) {
    bucket.ca = data_folder / bucket.ca;
  }
  const std::string first = folder.empty() ? "" : folder.lexically_normal().begin()->string();
  if (is_one_of(first, {".", "collections", "index", "run", "cached-content", "cached-previews",
                        "downloads"})) {
    throw Error(Code::kInvalid, failure,
                "the server uses the folder " + quote(first) + " for other things",
                "name another under [Storage], such as packs");
  }
}

}  // namespace flr::server
