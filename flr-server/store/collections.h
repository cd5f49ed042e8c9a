// The collections of a data folder, by name. To bound memory and descriptors, only the files in use
// and the last few used stay open. Threads: any.
#pragma once

#include <map>

#include "flr-server/store/collection.h"

namespace flr::server {

class Collections {
 public:
  // Lists the folder once. Files that are put there later are not noticed.
  explicit Collections(std::filesystem::path folder);

  [[nodiscard]] std::vector<std::string> names();
  [[nodiscard]] bool exists(const std::string& name);
  // The collection must exist. The reference stays valid as long as this object. If the file cannot
  // be opened, that throws only when the collection is used.
  Collection& open(const std::string& name);
  // Throws kInvalid or kExists. `prepare` runs once the name is known to be free, and before
  // anyone can see the collection.
  void create(const std::string& name, const std::function<void()>& prepare);

 private:
  [[nodiscard]] std::filesystem::path file_of(const std::string& name) const;

  const std::filesystem::path folder_;
  static constexpr std::size_t kMaxIdle = 8;
  OpenFiles open_files_{kMaxIdle};
  std::mutex mutex_;
  std::map<std::string, Collection> known_;
};

}  // namespace flr::server
