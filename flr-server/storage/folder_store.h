// Packs in a folder, which may be on another disk or on a network file system.
#pragma once

#include <filesystem>

#include "flr-server/storage/pack_store.h"

namespace flr::server {

class FolderStore : public PackStore {
 public:
  // Without `may_create`, a missing folder is taken for a disk that is not mounted.
  FolderStore(std::filesystem::path root, bool may_create)
      : root_(std::move(root)), may_create_(may_create) {}

  void put(const std::string& name, std::string_view bytes) override;
  std::optional<std::string> get(const std::string& name) override;
  std::vector<std::optional<std::string>> get_ranges(std::span<const PackRange> ranges) override;
  std::vector<std::string> list(const std::string& prefix) override;
  void remove(const std::string& name) override;

 private:
  void require_root() const;
  [[nodiscard]] bool has(const std::filesystem::path& path) const;

  const std::filesystem::path root_;
  const bool may_create_;
};

}  // namespace flr::server
