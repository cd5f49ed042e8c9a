// What verify, repair and backup share: checking a data folder's files, and telling the admin.
#pragma once

#include <string>
#include <vector>

#include "flr-server/accounts/catalog.h"
#include "flr-server/data_folder.h"
#include "flr-server/maintenance/verification.h"
#include "lib/cli/status_line.h"

namespace flr::server {

// Shows "NAME: STAGE: 40%" on `status`, which must outlive the result.
ReportProgress progress_on(cli::StatusLine& status, const std::string& name);

// Runs verify_collection(), and shows its progress on the terminal.
VerifyResult verify_with_progress(
    const std::filesystem::path& file, Storage& storage,
    sqlite::Database::Access access = sqlite::Database::Access::kRead);

// Prints what was found in the collection `name`. Returns whether it is sound.
bool print_verify_result(const std::string& name, const VerifyResult& result);
// Checks accounts.db, and prints only if it is damaged. Returns whether it is sound.
bool verify_accounts(const std::filesystem::path& file,
                     sqlite::Database::Access access = sqlite::Database::Access::kRead);

// Returns the `named` collections, or all if that is empty, even the deleted ones. Throws kNotFound
// if a named one does not exist.
std::vector<CatalogEntry> collections_in(const DataPaths& folder,
                                         const std::vector<std::string>& named);

}  // namespace flr::server
