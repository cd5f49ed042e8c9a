#include "flr-server/service/exposure.h"

#include <fmt/format.h>

#include <algorithm>

#include "lib/base/text.h"

namespace flr::server {

std::optional<std::string> exposure_by(const Caller& caller, const std::vector<Change>& changes) {
  if (std::ranges::all_of(changes, &std::string::empty, &Change::from)) {
    return std::nullopt;
  }
  std::map<std::string, FolderFlags> hidden_by_grantee;
  for (const api::Grant& rule : caller.accounts().rights.grants(caller.envelope.collection)) {
    if (rule.role == api::Role::kNone && !rule.folder.empty()) {
      hidden_by_grantee[rule.user][rule.folder] = true;
    }
  }
  for (const auto& [grantee, hidden] : hidden_by_grantee) {
    for (const Change& change : changes) {
      if (!change.from.empty() && deepest_entry(hidden, composed(change.from)) != nullptr &&
          deepest_entry(hidden, composed(change.path)) == nullptr) {
        return fmt::format("{} is hidden from some users, but {} is not", quote(change.from),
                           quote(change.path));
      }
    }
  }
  return std::nullopt;
}

}  // namespace flr::server
