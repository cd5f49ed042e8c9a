// Where a server keeps everything. docs/storage.md describes the files.
#pragma once

#include <filesystem>
#include <optional>

#include "lib/nymph/socket.h"
#include "lib/os/file.h"

namespace flr::server {

// The paths inside a data folder. Nothing here writes, so it also serves for a backup.
class DataPaths {
 public:
  explicit DataPaths(std::filesystem::path root) : root_(std::move(root)) {}

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  [[nodiscard]] std::filesystem::path config() const { return root_ / "config.ini"; }
  [[nodiscard]] std::filesystem::path accounts() const { return root_ / "accounts.db"; }
  [[nodiscard]] std::filesystem::path collections() const { return root_ / "collections"; }
  // `file` is a CatalogEntry's.
  [[nodiscard]] std::filesystem::path collection(const std::string& file) const {
    return collections() / (file + ".db");
  }
  [[nodiscard]] std::filesystem::path indexes() const { return root_ / "index"; }
  // Where the admin may put the Windows client, for the dashboard to offer.
  [[nodiscard]] std::filesystem::path downloads() const { return root_ / "downloads"; }
  [[nodiscard]] std::filesystem::path lock() const { return root_ / "lock"; }
  // Holds the time at which the last sound backup began, in seconds since 1970.
  [[nodiscard]] std::filesystem::path last_backup() const { return root_ / "last-backup"; }
  [[nodiscard]] std::optional<std::int64_t> time_of_last_backup() const;
  // For content from a bucket or, in an office cache, from the main server.
  [[nodiscard]] std::filesystem::path cache() const { return root_ / "cached-content"; }
  [[nodiscard]] std::filesystem::path previews() const { return root_ / "cached-previews"; }
  [[nodiscard]] std::filesystem::path mqtt_progress() const { return root_ / "mqtt-progress"; }
  // Holds what matters only while a server runs. Only its owner can enter it.
  [[nodiscard]] std::filesystem::path run() const { return root_ / "run"; }
  // The token with which admin commands reach the running server.
  [[nodiscard]] std::filesystem::path owner_token() const { return run() / "owner-token"; }

  // Throws kNotFound unless `flr-server init` or `flr-server backup` made it.
  void require_data_folder() const;
  // Whether the folder has never been served, or is read-only. Either way, no server is writing to
  // it.
  [[nodiscard]] bool is_backup() const;

 private:
  std::filesystem::path root_;
};

// A data folder that this process may write to.
class DataFolder : public DataPaths {
 public:
  // Throws kNotFound as require_data_folder() does, and kForbidden if it is another user's.
  static DataFolder open(const std::filesystem::path& root);
  // Makes the folders and the settings. Throws kExists if there already is a data folder.
  static DataFolder create(const std::filesystem::path& root);

  // The address of a Unix socket in run(). Such addresses are limited to about 100 bytes, so it
  // leads through /proc/self/fd, and only this process can use it.
  [[nodiscard]] nymph::Address socket(std::string_view name) const;

  // Only the holder of this lock may write to the databases. It is held until the File is closed.
  // Returns nullopt if another process holds it.
  [[nodiscard]] std::optional<File> try_lock() const;

 private:
  explicit DataFolder(const std::filesystem::path& root);

  File run_;
};

inline constexpr std::string_view kRpcSocket = "rpc.sock";
inline constexpr std::string_view kFcgiSocket = "fcgi.sock";

}  // namespace flr::server
