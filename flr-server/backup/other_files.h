// The part of a backup that is no database and no pack: settings, certificates, and whatever else
// the admin keeps in the data folder.
#pragma once

#include "flr-server/data_folder.h"
#include "flr-server/storage/storage.h"

namespace flr::server {

// Where a backup keeps its packs.
inline constexpr const char* kBackupPacks = "packs";

// Replaces each file that differs in one step. The copy's [Storage] names kBackupPacks, and never
// the original's folder or bucket.
void copy_other_files(const DataPaths& from, const Storage& storage, const DataPaths& to);

}  // namespace flr::server
