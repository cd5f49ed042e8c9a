#include "flr-server/store/file_versions.h"

#include <fmt/core.h>

#include "flr-server/store/rename_trail.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

// The newest ancestor that gave the path what `revision` has there. A newer change may exist that
// a merge then dropped.
std::optional<api::Version> version_at(Store& store, std::uint64_t revision,
                                       const std::string& path) {
  const auto file_at = [&](std::uint64_t at) {
    return store.objects.lookup_file(store.history.tree(at), path);
  };
  const std::optional<Entry> entry = file_at(revision);
  if (!entry) {
    return std::nullopt;
  }
  const Ancestry ancestry = store.history.ancestry(revision);
  auto rows = store.database.query(
      "SELECT revision FROM touched WHERE path = ? AND revision <= ? ORDER BY revision DESC", path,
      revision);
  while (rows.next()) {
    if (ancestry.contains(rows.number(0)) && file_at(rows.number(0)) == entry) {
      return api::Version{rows.number(0), path, *entry};
    }
  }
  return api::Version{revision, path, *entry};
}

api::VersionInfo describe_version(Store& store, const api::Version& version) {
  api::VersionInfo info{version, store.history.summary(version.revision)};
  for (const std::uint64_t parent : info.revision.parents) {
    std::optional<api::Version> previous = version_at(store, parent, version.path);
    if (!previous) {
      const auto name = RenameTrail(store, parent, version.revision).earlier_name(version.path);
      previous = name ? version_at(store, parent, name->path) : std::nullopt;
    }
    if (previous) {
      info.previous.push_back(std::move(*previous));
    }
  }
  return info;
}

}  // namespace

std::vector<api::VersionInfo> file_versions(Store& store, std::uint64_t revision,
                                            const std::string& path, std::size_t limit) {
  // The caller will fetch the content of a whole page at once.
  constexpr std::size_t kVersionsAPage = 200;
  constexpr std::uint64_t kBytesAPage = 8 << 20;
  const std::optional<api::Version> newest = version_at(store, revision, path);
  if (!newest) {
    throw Error(Code::kNotFound, fmt::format("revision {} has no file {}", revision, quote(path)),
                "", "check the name; 'flr ls' lists what is there");
  }
  std::map<std::pair<std::uint64_t, std::string>, api::Version, std::greater<>> waiting;
  waiting[{newest->revision, path}] = *newest;
  std::vector<api::VersionInfo> versions;
  for (std::uint64_t bytes = 0; !waiting.empty() &&
                                versions.size() < std::min(limit, kVersionsAPage) &&
                                bytes < kBytesAPage;) {
    versions.push_back(describe_version(store, waiting.extract(waiting.begin()).mapped()));
    bytes += versions.back().version.entry.size;
    for (const api::Version& previous : versions.back().previous) {
      waiting[{previous.revision, previous.path}] = previous;
    }
  }
  return versions;
}

}  // namespace flr::server
