// Packs in a bucket of Amazon S3, or of a store that speaks its protocol. A pack is far below the
// 5 GB that one upload may have, so there are no uploads in parts to clean up.
#pragma once

#include "flr-server/storage/pack_store.h"
#include "flr-server/storage/s3_client.h"

namespace flr::server {

class BucketStore : public PackStore {
 public:
  explicit BucketStore(const BucketSettings& settings)
      : prefix_(settings.prefix), client_(settings) {}

  void put(const std::string& name, std::string_view bytes) override;
  std::optional<std::string> get(const std::string& name) override;
  std::vector<std::optional<std::string>> get_ranges(std::span<const PackRange> ranges) override;
  std::vector<std::string> list(const std::string& prefix) override;
  void remove(const std::string& name) override;

 private:
  [[nodiscard]] std::string target_of(const std::string& name) const {
    return '/' + prefix_ + name;
  }
  S3Request performed(S3Request request);
  // The same, but throws unless it succeeds.
  S3Request completed(S3Request request);

  const std::string prefix_;
  S3Client client_;
};

}  // namespace flr::server
