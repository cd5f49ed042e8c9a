#include "flr-server/commands/verify_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "flr-server/accounts/accounts_file.h"
#include "flr-server/store/collections.h"
#include "lib/base/text.h"
#include "lib/cli/status_line.h"

namespace flr::server {
namespace {

// "revisions 3-7, 12".
std::string revision_ranges(const std::vector<bool>& members) {
  std::vector<std::string> ranges;
  for (auto first = std::ranges::find(members, true); first != members.end();) {
    const auto end = std::find(first, members.end(), false);
    const auto number = first - members.begin();
    ranges.push_back(end - first == 1 ? std::to_string(number)
                                      : fmt::format("{}-{}", number, end - members.begin() - 1));
    first = std::find(end, members.end(), true);
  }
  return fmt::format("revision{} {}", std::ranges::count(members, true) == 1 ? "" : "s",
                     fmt::join(ranges, ", "));
}

}  // namespace

ReportProgress progress_on(cli::StatusLine& status, const std::string& name) {
  return [&status, name](std::string_view stage, std::uint64_t done, std::uint64_t total) {
    if (status.is_due()) {
      status.show(name + ": " + cli::stage_line(stage, done, total));
    }
  };
}

VerifyResult verify_with_progress(const std::filesystem::path& file, Storage& storage,
                                  sqlite::Database::Access access) {
  cli::StatusLine status;
  const bool may_be_served = access == sqlite::Database::Access::kRead && storage.is_used();
  const File hold = may_be_served ? storage.hold_packs() : File();
  return verify_collection(file, access, storage, progress_on(status, file.stem()));
}

bool print_verify_result(const std::string& name, const VerifyResult& result) {
  fmt::print("{}: {}. Checked {} and {}, {}.\n", name, result.is_sound() ? "sound" : "DAMAGED",
             count_of(result.revisions, "revision"), count_of(result.objects, "object"),
             human_bytes(result.bytes));
  for (const std::string& fault : result.faults) {
    fmt::print("  {}\n", fault);
  }
  if (!result.damaged.empty()) {
    fmt::print("  {} damaged or missing{}\n", count_of(result.damaged.size(), "object"),
               result.paths.empty() ? ", in no file that a revision has" : ", affecting:");
  }
  for (const auto& [path, revisions] : result.paths) {
    fmt::print("    {} in {}\n", path.empty() ? "/" : printable(path), revision_ranges(revisions));
  }
  std::fflush(stdout);
  return result.is_sound();
}

bool verify_accounts(const std::filesystem::path& file, sqlite::Database::Access access) {
  const VerifyResult result = verify_database(file, access, kAccountsSchema);
  if (!result.is_sound()) {
    fmt::print("accounts.db: DAMAGED. Stop the server, and put a backup's in its place.\n  {}\n",
               fmt::join(result.faults, "\n  "));
  }
  return result.is_sound();
}

std::vector<CatalogEntry> collections_in(const DataPaths& folder,
                                         const std::vector<std::string>& named) {
  using enum sqlite::Database::Access;
  std::vector<CatalogEntry> catalog;
  try {
    sqlite::Database accounts(folder.accounts(), folder.is_backup() ? kReadBackup : kRead);
    catalog = Catalog::read(accounts);
  } catch (const Error&) {
    // verify_accounts() tells of the damage. The collections then go by the names of their files.
    catalog.clear();
  }
  // A copy may have lost the folder, if it was empty.
  std::vector<CatalogEntry> all;
  if (std::filesystem::exists(folder.collections())) {
    Storage unused(folder, {});
    for (const Collections::Entry& entry :
         Collections(folder.collections(), catalog, unused).entries()) {
      all.push_back(*entry);
    }
  }
  std::vector<CatalogEntry> chosen;
  for (const std::string& name : named) {
    const auto found = std::ranges::find(all, name, &CatalogEntry::name);
    if (found == all.end()) {
      throw Error(Code::kNotFound, "there is no collection " + quote(name), "",
                  "check the name, or leave it out to take all");
    }
    chosen.push_back(*found);
  }
  return named.empty() ? all : chosen;
}

}  // namespace flr::server
