// Reads any one version of a file: on the disk, committed, or either side of a conflict.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "flr-client/workcopy/context.h"
#include "lib/api/preview_calls.h"
#include "lib/base/named_enum.h"
#include "lib/content/entry.h"

namespace flr::client::operations {

// clang-format off
FLR_NAMED_ENUM(VersionKind,
  kDisk,
  kBase,  // The committed version that the one on the disk was made from.
  kRevision,
  kMine,  // These two are the sides of a conflict.
  kTheirs
)
// clang-format on

struct VersionRequest {
  std::string path;
  VersionKind kind = VersionKind::kDisk;
  std::uint64_t revision = 0;  // For kRevision.
};

struct VersionFacts {
  std::optional<Entry> entry;  // The id of one on the disk may be unknown, and is then empty.
  std::int64_t mtime = 0;      // For one on the disk.
};

// A revision's version is also found under the name that the file had then.
VersionFacts find_version(const Context& context, const VersionRequest& request);

// Hands over its bytes in order, in bounded pieces, while no lock on the working copy is held.
// Throws kNotFound if there is no such version.
void read_version(const Context& context, const VersionRequest& request,
                  const std::function<void(std::string_view)>& take);

// Asks the server for a preview. Only a version that it has can have one.
api::GetPreview::Reply preview_version(const Context& context, const VersionRequest& request,
                                       api::PreviewKind kind);

}  // namespace flr::client::operations
