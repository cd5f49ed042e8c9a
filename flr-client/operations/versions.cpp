#include "flr-client/operations/versions.h"

#include "flr-client/workcopy/revisions.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/content/chunker.h"
#include "lib/remote/fetching.h"
#include "lib/remote/previews.h"
#include "lib/remote/reading.h"

namespace flr::client::operations {
namespace {

struct FoundVersion {
  std::optional<Entry> entry;
  std::string disk_path;  // Set if it is to be read from there.
  std::int64_t mtime = 0;
};

FoundVersion version_on_disk(WorkingCopy& copy, const std::string& path) {
  const FileState file = inspect(copy, path);
  if (!file.has_file()) {
    return {};
  }
  return {file.content.value_or(Entry{.mode = file.disk->mode, .size = file.disk->stamp.size}),
          path, file.disk->stamp.mtime};
}

FoundVersion committed_version(WorkingCopy& copy, const std::string& path, std::uint64_t revision) {
  try {
    return {remote::file_at(copy.server().session(), revision, path)};
  } catch (const Error& error) {
    if (error.code() != Code::kNotFound) {
      throw;
    }
    return {version_before_rename(copy, revision, path)};
  }
}

FoundVersion locate_version(WorkingCopy& copy, const VersionRequest& request) {
  const std::string path = copy.checked_path(request.path);
  const Tracked row = copy.index().find(path);
  const Conflict& conflict = *row.conflict;
  switch (request.kind) {
    case VersionKind::kDisk:
      break;
    case VersionKind::kBase:
      return {row.base};
    case VersionKind::kRevision:
      return committed_version(copy, path, request.revision);
    case VersionKind::kTheirs:
      return {conflict.theirs};
    case VersionKind::kMine:
      // Conflict markers stand in the place of a text, which the index keeps meanwhile.
      if (conflict.kind == ConflictKind::kText ||
          (!conflict.mine && conflict.kind != ConflictKind::kWholeFile)) {
        return {conflict.mine};
      }
      if (conflict.kind == ConflictKind::kFileOrFolder) {
        return version_on_disk(copy, conflict.beside);
      }
  }
  return path.empty() ? FoundVersion() : version_on_disk(copy, path);
}

}  // namespace

VersionFacts find_version(const Context& context, const VersionRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const FoundVersion found = locate_version(copy, request);
  return {found.entry, found.mtime};
}

void read_version(const Context& context, const VersionRequest& request,
                  const std::function<void(std::string_view)>& take) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const auto [entry, disk_path, mtime] = locate_version(copy, request);
  if (!entry) {
    throw Error(Code::kNotFound, "there is no such version of " + copy.quoted(request.path));
  }
  const std::optional<std::string> kept =
      disk_path.empty() ? copy.index().kept_versions.find(*entry) : std::nullopt;
  copy.unlock();

  if (kept) {
    take(*kept);
  } else if (disk_path.empty() && entry->size <= kSmallFileBytes) {
    take(copy.contents().read(*entry));
  } else if (disk_path.empty()) {
    remote::stream_file(copy.server().session(), *entry, take);
  } else if (entry->mode == Mode::kSymlink) {
    take(copy.disk().read(disk_path, entry->mode));
  } else {
    const File file = copy.disk().open(disk_path);
    std::string block(std::min<std::uint64_t>(entry->size + 1, kSmallFileBytes), '\0');
    while (const std::size_t count = file.read(block)) {
      take({block.data(), count});
    }
  }
}

api::GetPreview::Reply preview_version(const Context& context, const VersionRequest& request,
                                       api::PreviewKind kind) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const std::optional<Entry> entry = locate_version(copy, request).entry;
  copy.unlock();
  if (!entry || !entry->id ||
      !remote::find_gone(copy.server().session(), {&entry->id, 1}).empty()) {
    return {.problem =
                "The server makes this preview, and does not have this version. "
                "If it is your own, it can be shown once it is committed or shelved."};
  }
  return remote::fetch_preview(copy.server().session(), {{request.path, *entry}, kind});
}

}  // namespace flr::client::operations
