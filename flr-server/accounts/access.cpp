#include "flr-server/accounts/access.h"

#include <algorithm>

#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::server {
namespace {

using api::Role;

bool is_users(const AccessRule& rule) {
  return rule.grantee > kForEveryone;
}

bool is_confined(std::span<const AccessRule> rules) {
  return std::ranges::any_of(rules, [](const AccessRule& rule) {
    return is_users(rule) && rule.limits_sight && rule.folder.empty();
  });
}

// The user's own role in the whole collection, or else the highest of their groups'.
Role whole_role(std::span<const AccessRule> rules) {
  Role highest = Role::kNone;
  for (const AccessRule& rule : rules) {
    if (rule.folder.empty() && is_users(rule)) {
      return rule.role;
    }
    highest = rule.folder.empty() ? std::max(highest, rule.role) : highest;
  }
  return highest;
}

// What the rules of each grantee show and hide. A role in the whole collection shows the root.
std::map<Grantee, FolderFlags> sights_by_grantee(std::span<const AccessRule> rules) {
  const bool counts_whole_roles = !is_confined(rules);
  std::map<Grantee, FolderFlags> sights;
  for (const AccessRule& rule : rules) {
    if (rule.folder.empty() ? counts_whole_roles : rule.limits_sight) {
      sights[rule.grantee][rule.folder] = rule.role != Role::kNone;
    }
  }
  return sights;
}

// Each grantee's deepest rule speaks for it. The user comes before their groups, and those before
// everyone. But one who comes later may still hide a folder inside one that is shown.
bool is_shown(const std::map<Grantee, FolderFlags>& sights, const std::string& folder) {
  constexpr std::ptrdiff_t kNoRule = -1;
  std::ptrdiff_t shown_by_own = kNoRule;
  std::ptrdiff_t shown_by_any = kNoRule;
  std::ptrdiff_t hidden_by_group = kNoRule;
  std::ptrdiff_t hidden_from_everyone = kNoRule;
  for (const auto& [grantee, flags] : sights) {
    const auto* rule = deepest_entry(flags, folder);
    if (rule == nullptr) {
      continue;
    }
    const std::ptrdiff_t depth = std::ssize(rule->first);
    if (rule->second) {
      shown_by_own = grantee > kForEveryone ? depth : shown_by_own;
      shown_by_any = std::max(shown_by_any, depth);
    } else if (grantee > kForEveryone) {
      return false;
    } else if (grantee == kForEveryone) {
      hidden_from_everyone = depth;
    } else {
      hidden_by_group = std::max(hidden_by_group, depth);
    }
  }
  return shown_by_any != kNoRule && hidden_by_group <= shown_by_own &&
         hidden_from_everyone <= shown_by_any;
}

// Adds the groups' rules. Where they differ about one folder, the one that allows writing wins.
void add_writes_of_groups(std::span<const AccessRule> rules, Role role, FolderFlags& writes) {
  FolderFlags added;
  std::map<Grantee, FolderFlags> only_rules;
  for (const AccessRule& rule : rules) {
    if (rule.grantee < kForEveryone && !rule.folder.empty() && rule.role != Role::kNone) {
      FolderFlags& flags = rule.limits_sight ? only_rules[rule.grantee] : added;
      flags[rule.folder] |= rule.role == Role::kWrite;
    }
  }
  // That one group is shown a folder for reading takes no right away that comes from elsewhere.
  const auto is_written = [&](const std::string& folder) {
    return role >= Role::kWrite || std::ranges::any_of(only_rules, [&](const auto& group) {
             const auto* rule = deepest_entry(group.second, folder);
             return rule != nullptr && rule->second;
           });
  };
  for (const auto& [group, flags] : only_rules) {
    for (const auto& [folder, may_write] : flags) {
      if (may_write || !is_written(folder)) {
        added.try_emplace(folder, may_write);
      }
    }
  }
  for (const auto& [folder, may_write] : added) {
    writes[folder] = may_write;
  }
}

// For one folder, each of these replaces the one before it.
FolderFlags writes_of(std::span<const AccessRule> rules, Role role) {
  FolderFlags writes = {{"", role >= Role::kWrite}};
  const auto add = [&](auto is_taken) {
    for (const AccessRule& rule : rules) {
      if (!rule.folder.empty() && rule.role != Role::kNone && is_taken(rule)) {
        writes[rule.folder] = rule.role == Role::kWrite;
      }
    }
  };
  add([](const AccessRule& rule) { return rule.grantee == kForEveryone; });
  add_writes_of_groups(rules, role, writes);
  add([](const AccessRule& rule) { return is_users(rule) && rule.limits_sight; });
  add([](const AccessRule& rule) { return is_users(rule) && !rule.limits_sight; });
  return writes;
}

// Leaves out the folders that repeat the one above them.
std::vector<api::FolderAccess> folders_of(const FolderFlags& shown, const FolderFlags& writes) {
  const auto role_in = [&](std::string_view folder) {
    if (!deepest_entry(shown, folder)->second) {
      return Role::kNone;
    }
    return deepest_entry(writes, folder)->second ? Role::kWrite : Role::kRead;
  };
  std::vector<api::FolderAccess> folders;
  for (const auto& [folder, is_visible] : shown) {
    if (folder.empty() || role_in(folder) != role_in(parent_path(folder))) {
      folders.push_back({folder, role_in(folder)});
    }
  }
  return folders;
}

}  // namespace

bool WriteRules::allow(std::string_view path) const {
  return deepest_entry(by_folder_, composed(path))->second;
}

bool WriteRules::allow_anything() const {
  return std::ranges::any_of(by_folder_, [](const auto& rule) { return rule.second; });
}

void WriteRules::check(std::string_view path) const {
  if (allow(path)) {
    return;
  }
  require_visible(sight_.get(), path);
  throw Error(
      Code::kForbidden, "you may read " + quote(path) + ", but not change it", "",
      "leave that to someone who may, or ask an admin of the collection to grant you its folder");
}

void require_visible(const Sight* sight, std::string_view path) {
  if (sight != nullptr && !sight->sees(path)) {
    throw Error(
        Code::kForbidden, quote(path) + " is outside the folders that you have access to", "",
        "move it into one of those, or ask an admin of the collection to grant you its folder");
  }
}

UserAccess decide_access(std::span<const AccessRule> rules) {
  const Role role = whole_role(rules);
  if (role == Role::kAdmin) {
    return {role, nullptr, WriteRules({{"", true}}), {{"", role}}};
  }

  // The answers can change only at a folder that has some rule.
  const std::map<Grantee, FolderFlags> sights = sights_by_grantee(rules);
  const FolderFlags granted_writes = writes_of(rules, role);
  FolderFlags shown = {{"", false}};
  for (const AccessRule& rule : rules) {
    shown.try_emplace(rule.folder);
  }
  FolderFlags writes;
  std::size_t visible = 0;
  for (auto& [folder, is_visible] : shown) {
    is_visible = is_shown(sights, folder);
    writes[folder] = is_visible && deepest_entry(granted_writes, folder)->second;
    visible += is_visible ? 1 : 0;
  }

  std::vector<api::FolderAccess> folders = folders_of(shown, writes);
  if (visible == 0) {
    return {.folders = std::move(folders)};
  }
  const auto sight = visible == shown.size() ? nullptr : std::make_shared<const Sight>(shown);
  return {std::max(role, Role::kRead), sight, WriteRules(std::move(writes), sight),
          std::move(folders)};
}

}  // namespace flr::server
