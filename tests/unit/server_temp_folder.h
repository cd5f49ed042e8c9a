// An empty folder for one test, which is removed afterwards, and a server's data folder in it.
#pragma once

#include <filesystem>

#include "flr-server/accounts/accounts_file.h"
#include "flr-server/data_folder.h"
#include "lib/base/bytes.h"
#include "lib/os/machine.h"

namespace flr::server {

class TempFolder {
 public:
  TempFolder() { std::filesystem::create_directory(path_); }
  TempFolder(const TempFolder&) = delete;
  ~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  const std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("flr-test-" + to_hex(random_bytes(8)));
};

inline DataFolder make_data_folder(const std::filesystem::path& root) {
  DataFolder folder = DataFolder::create(root);
  AccountsFile::create(folder.accounts());
  return folder;
}

}  // namespace flr::server
