// The objects that an office cache keeps, by their ids. Whether a caller may have one is asked of
// the main server at every call, so hidden folders, purges and revoked tokens hold. Threads: any.
#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <semaphore>
#include <unordered_map>

#include "flr-server/storage/disk_cache.h"
#include "lib/api/object_calls.h"
#include "lib/remote/session.h"

namespace flr::server {

class ObjectCache {
 public:
  ObjectCache(const std::filesystem::path& folder, std::uint64_t max_bytes)
      : disk_(folder, max_bytes) {}

  // These two answer the calls of their names. `main` has the caller's token and collection.
  api::GetObjects::Reply get(const remote::Session& main, api::GetObjects call);
  void put(const remote::Session& main, const api::PutObjects& call);

 private:
  using Objects = std::unordered_map<Id, api::Object>;
  using Download = std::shared_future<std::shared_ptr<const Objects>>;

  // Adds those that are on the disk, and match their ids.
  void read(const std::vector<Id>& ids, Objects& found);
  void keep(const std::vector<const api::Object*>& objects);
  // Adds those that the main server sends. Only its error about the first one is thrown.
  void download(const remote::Session& main, std::vector<Id> ids, Objects& found);
  // The same, but waits for those that another caller is downloading.
  void download_once(const remote::Session& main, const std::vector<Id>& ids, Objects& found);

  DiskCache disk_;
  std::atomic<std::uint64_t> callers_ = 0;
  // More transfers at once would only share a slow link until each of them times out.
  std::counting_semaphore<> downloads_{8};
  std::counting_semaphore<> uploads_{6};
  std::mutex mutex_;
  std::unordered_map<Id, Download> under_way_;
};

}  // namespace flr::server
