#include "flr-server/data_folder.h"

#include <fmt/core.h>
#include <unistd.h>

#include "lib/base/embedded.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/os/posix/native.h"
#include "lib/os/shell.h"

namespace flr::server {

namespace fs = std::filesystem;

void DataPaths::require_data_folder() const {
  if (!fs::exists(accounts())) {
    throw Error(Code::kNotFound, quote(root_.string()) + " is not a data folder",
                "it has no accounts.db",
                fmt::format("check --data, or make one with: flr-server init --data {}",
                            shell_word(root_.string())));
  }
}

std::optional<std::int64_t> DataPaths::time_of_last_backup() const {
  const auto time = parse_number(trim(read_small_file(last_backup()).value_or("")));
  return time ? std::optional(static_cast<std::int64_t>(*time)) : std::nullopt;
}

bool DataPaths::is_backup() const {
  // That we may not write proves nothing, since the folder may be another user's. A read-only file
  // system does prove that its owner cannot write either.
  const bool is_read_only_disk = access(root_.c_str(), W_OK) != 0 && errno == EROFS;
  const bool is_protected =
      (fs::status(root_).permissions() & fs::perms::owner_write) == fs::perms::none;
  return is_read_only_disk || is_protected || !fs::exists(lock());
}

DataFolder::DataFolder(const fs::path& root) : DataPaths(fs::absolute(root)) {
  for (const fs::path& folder : {run(), collections()}) {
    if (mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
      throw os_error("create", folder.string());
    }
  }
  run_ = File::open(run(), Open::kFolder);
}

DataFolder DataFolder::open(const fs::path& root) {
  DataPaths(root).require_data_folder();
  // Files that root made there would shut the server's own user out.
  struct stat status {};
  if (stat(DataPaths(root).accounts().c_str(), &status) == 0 && status.st_uid != geteuid()) {
    throw Error(
        Code::kForbidden, "cannot use the data folder " + quote(root.string()),
        "it belongs to another user",
        fmt::format("run the command as that user: sudo -u '#{}' flr-server ...", status.st_uid));
  }
  return DataFolder(root);
}

DataFolder DataFolder::create(const fs::path& root) {
  if (fs::exists(DataPaths(root).accounts())) {
    throw Error(Code::kExists, quote(root.string()) + " already is a data folder", "",
                fmt::format("nothing was changed; serve it with: flr-server serve --data {}",
                            shell_word(root.string())));
  }
  fs::create_directories(root);
  DataFolder folder(root);
  if (!fs::exists(folder.config())) {
    replace_file(folder.config(), embedded_files().at("conf/config.ini"));
  }
  sync_folder(folder.root() / "..");
  return folder;
}

nymph::Address DataFolder::socket(std::string_view name) const {
  return {fmt::format("/proc/self/fd/{}/{}", descriptor_of(run_), name)};
}

std::optional<File> DataFolder::try_lock() const {
  File file = File::open(lock(), Open::kWrite, Readers::kOwnerOnly);
  return file.try_lock() ? std::optional(std::move(file)) : std::nullopt;
}

}  // namespace flr::server
