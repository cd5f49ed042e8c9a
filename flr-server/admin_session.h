// How admin commands reach a data folder: through its running server, or, when there is none, by
// taking the folder's lock and running the same methods in this process.
#pragma once

#include <memory>

#include "flr-server/data_folder.h"
#include "lib/remote/session.h"

namespace flr::server {

class AdminSession {
 public:
  // Throws kBusy if another process holds the folder's lock and does not answer.
  explicit AdminSession(const std::filesystem::path& data_folder);

  // Makes a call that is about no collection, as a site admin.
  template <typename Call>
  typename Call::Reply call(Call request) const {
    return session("").call(std::move(request));
  }
  // For calls about one collection. The result must not outlive this object.
  [[nodiscard]] remote::Session session(const std::string& collection) const {
    return {*link_, {token_, collection}};
  }
  // Returns `named`, or the names of all collections if that is empty.
  [[nodiscard]] std::vector<std::string> collections(std::vector<std::string> named) const;

 private:
  bool try_running_server();

  DataFolder folder_;
  std::unique_ptr<remote::Link> link_;
  std::string token_;
};

}  // namespace flr::server
