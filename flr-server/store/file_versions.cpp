#include "flr-server/store/file_versions.h"

#include <fmt/core.h>

#include "flr-server/store/last_change.h"
#include "flr-server/store/path_log.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

std::optional<api::Version> version_at(Store& store, std::uint64_t revision,
                                       const std::string& path) {
  const std::optional<Entry> entry = store.objects.lookup_file(store.history.tree(revision), path);
  if (!entry) {
    return std::nullopt;
  }
  return api::Version{find_last_change(store, revision, path), path, *entry};
}

api::VersionInfo describe_version(Store& store, const api::Version& version) {
  api::VersionInfo info{version, store.history.summary(version.revision)};
  for (const std::uint64_t parent : info.revision.parents) {
    const std::string name = name_in_parent(store, version.revision, parent, version.path);
    if (std::optional<api::Version> previous = version_at(store, parent, name)) {
      info.previous.push_back(std::move(*previous));
    }
  }
  return info;
}

}  // namespace

std::vector<api::VersionInfo> file_versions(Store& store, std::uint64_t revision,
                                            const std::string& path, std::size_t limit) {
  // The caller will fetch the content of a whole page at once.
  constexpr std::size_t kMaxVersionsPerPage = 200;
  constexpr std::uint64_t kMaxBytesPerPage = 8 << 20;
  const std::optional<api::Version> newest = version_at(store, revision, path);
  if (!newest) {
    throw Error(Code::kNotFound, fmt::format("revision {} has no file {}", revision, quote(path)),
                "", {Reason::kNoSuchPath, {path}});
  }
  std::map<std::pair<std::uint64_t, std::string>, api::Version, std::greater<>> waiting;
  waiting[{newest->revision, path}] = *newest;
  std::vector<api::VersionInfo> versions;
  for (std::uint64_t bytes = 0; !waiting.empty() &&
                                versions.size() < std::min(limit, kMaxVersionsPerPage) &&
                                bytes < kMaxBytesPerPage;) {
    versions.push_back(describe_version(store, waiting.extract(waiting.begin()).mapped()));
    bytes += versions.back().version.entry.size;
    for (const api::Version& previous : versions.back().previous) {
      waiting[{previous.revision, previous.path}] = previous;
    }
  }
  return versions;
}

}  // namespace flr::server
