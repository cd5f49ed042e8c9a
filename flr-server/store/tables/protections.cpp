#include "flr-server/store/tables/protections.h"

#include "lib/base/text.h"

namespace flr::server {

std::optional<api::Protection> Protections::find(std::string_view branch) {
  const auto row = database_.select_one<std::uint64_t, bool>(
      "SELECT approvals, comments FROM protections WHERE branch = ?", branch);
  if (!row) {
    return std::nullopt;
  }
  const auto [approvals, comments] = *row;
  api::Protection protection{
      .branch = std::string(branch), .approvals = approvals, .comments = comments};
  auto items = database_.select<bool, std::string>(
      "SELECT is_folder, name FROM protection_items"
      " WHERE branch = ? AND (NOT is_folder OR sees_into(name)) ORDER BY is_folder, name",
      branch);
  for (auto [is_folder, name] : items) {
    (is_folder ? protection.direct : protection.checks).push_back(std::move(name));
  }
  return protection;
}

std::vector<api::Protection> Protections::all() {
  std::vector<api::Protection> protections;
  for (const std::string& branch :
       database_.select<std::string>("SELECT branch FROM protections ORDER BY branch")) {
    protections.push_back(find(branch).value());
  }
  return protections;
}

void Protections::put(const api::Protection& protection) {
  remove(protection.branch);
  database_.run("INSERT INTO protections(branch, approvals, comments) VALUES (?, ?, ?)",
                protection.branch, protection.approvals, protection.comments);
  for (const bool is_folder : {false, true}) {
    for (const std::string& name : is_folder ? protection.direct : protection.checks) {
      database_.run(
          "INSERT OR IGNORE INTO protection_items(branch, is_folder, name) VALUES (?, ?, ?)",
          protection.branch, is_folder, name);
    }
  }
}

bool Protections::remove(std::string_view branch) {
  return database_.run("DELETE FROM protections WHERE branch = ?", branch) > 0;
}

Error protected_branch(std::string_view branch, std::string cause) {
  return {Code::kForbidden, "the branch " + quote(branch) + " is protected", std::move(cause),
          Details{Reason::kProtectedBranch, {}, {std::string(branch)}}};
}

}  // namespace flr::server
