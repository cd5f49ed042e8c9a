// The folder of collection files. Each is opened when it is first used. Threads: any.
#pragma once

#include <map>

#include "flr-server/store/collection.h"

namespace flr::server {

class Collections {
 public:
  explicit Collections(std::filesystem::path folder);

  [[nodiscard]] std::vector<std::string> names();
  [[nodiscard]] bool exists(const std::string& name);
  // The collection must exist.
  Collection& open(const std::string& name);
  // Throws kInvalid or kExists. `prepare` runs once the name is known to be free, and before
  // anyone can see the collection.
  void create(const std::string& name, const std::function<void()>& prepare);

 private:
  [[nodiscard]] std::filesystem::path file_of(const std::string& name) const;

  const std::filesystem::path folder_;
  std::mutex mutex_;
  std::map<std::string, std::unique_ptr<Collection>> known_;  // Null until opened.
};

}  // namespace flr::server
