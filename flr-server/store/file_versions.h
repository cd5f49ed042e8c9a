// Answers flr.fileVersions: the history of one file, without the revisions that left it alone.
#pragma once

#include "flr-server/store/store.h"
#include "lib/api/branch_calls.h"

namespace flr::server {

// Returns one page of the file's versions, newest first, through renames and merges. Throws
// kNotFound unless the revision has a file at `path`.
std::vector<api::VersionInfo> file_versions(Store& store, std::uint64_t revision,
                                            const std::string& path, std::size_t limit);

}  // namespace flr::server
