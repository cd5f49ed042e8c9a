// Which version of a file a user took in a browser.
#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "lib/api/fetch_calls.h"
#include "lib/content/path.h"

namespace flr::server {
namespace {

std::optional<Entry> fetched_file(Store& store, const std::string& user, const std::string& path) {
  const std::optional<std::uint64_t> revision = store.fetches.find(user, path);
  return revision ? store.objects.lookup_file(store.history.tree(*revision), path) : std::nullopt;
}

api::Done record_fetch(const Caller& caller, api::RecordFetch& call) {
  check_page_size(call.more_paths.size(), "paths");
  std::vector<std::string> paths = std::move(call.more_paths);
  paths.push_back(call.path);

  // Most calls change nothing, such as those for the parts of one download. They need no write.
  caller.collection().read([&](Store& store) {
    std::erase_if(paths, [&](const std::string& path) {
      const auto taken = store.objects.lookup(store.history.tree(call.revision), path);
      if (!taken || taken->is_folder()) {
        return !taken;
      }
      const std::optional<Entry> known = fetched_file(store, caller.name(), path);
      return known && (known == taken || call.unless_known);
    });
  });
  if (!paths.empty() && caller.frozen() == api::Frozen::kNo) {
    caller.collection().write([&](Store& store) {
      for (const std::string& path : paths) {
        store.fetches.record(caller.name(), path, call.revision);
      }
    });
  }
  return {};
}

api::LastFetch::Reply last_fetch(const Caller& caller, api::LastFetch& call) {
  check_path(call.path);
  return {caller.collection().read(
      [&](Store& store) { return fetched_file(store, caller.name(), call.path); })};
}

}  // namespace

void add_fetch_methods(Service& service) {
  service.add(record_fetch);
  service.add(last_fetch);
}

}  // namespace flr::server
