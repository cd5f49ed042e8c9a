#include "flr-server/reviews/people.h"

#include <algorithm>

#include "lib/base/text.h"
#include "lib/comments/source.h"

namespace flr::server {

bool People::is_member(const std::string& name) const {
  const std::optional<User> user = accounts_.users.find(name);
  return user && !accounts_.users.info(*user).disabled &&
         accounts_.rights.granted_role(*user, collection_) != api::Role::kNone;
}

std::string People::member_named(const std::string& name) const {
  std::string spelled = accounts_.users.get(name).name;
  if (!is_member(spelled)) {
    throw Error(Code::kInvalid, quote(spelled) + " cannot review here",
                "they have no role in the collection, or are disabled",
                "name someone else, or ask an admin to grant them a role");
  }
  return spelled;
}

std::optional<std::vector<std::string>> People::group_named(const std::string& name) const {
  const bool is_marked = name.starts_with(api::kGroupMark) && !accounts_.users.find(name);
  const std::optional<Grantee> group =
      is_marked ? accounts_.groups.find(name.substr(1)) : std::nullopt;
  if (!group) {
    return std::nullopt;
  }
  std::vector<std::string> names;
  for (api::GroupMember& member : accounts_.groups.describe(*group).members) {
    names.push_back(std::move(member.name));
  }
  return names;
}

std::shared_ptr<const Sight> People::sight_of(const std::string& name) const {
  const std::optional<User> user = accounts_.users.find(name);
  return user ? accounts_.rights.access_of(*user, collection_)->sight : nullptr;
}

std::optional<api::UserInfo> People::reader(const std::string& name) const {
  const std::optional<User> user = accounts_.users.find(name);
  if (!user || accounts_.rights.role_of(user, collection_) == api::Role::kNone) {
    return std::nullopt;
  }
  api::UserInfo info = accounts_.users.info(*user);
  return info.disabled ? std::nullopt : std::optional(std::move(info));
}

std::set<std::string> People::mentioned_in(std::string_view text) const {
  constexpr int kMaxMentions = 20;
  std::set<std::string> names;
  int mentions = 0;
  for (std::size_t at = text.find('@'); at != std::string_view::npos && mentions < kMaxMentions;
       at = text.find('@', at + 1)) {
    // An '@' inside a word belongs to a mail address.
    if (at > 0 && comments::is_name_byte(text[at - 1])) {
      continue;
    }
    ++mentions;
    std::string_view name =
        text.substr(at + 1, text.find_first_of(" \t\r\n,;:!?'\"()", at) - at - 1);
    name = name.substr(0, name.find_last_not_of('.') + 1);
    const std::vector<std::string> alone = {std::string(name)};
    const auto group =
        accounts_.users.find(alone[0]) ? std::nullopt : group_named(api::kGroupMark + alone[0]);
    for (const std::string& each : group.value_or(alone)) {
      if (const auto user = reader(each)) {
        names.insert(user->name);
      }
    }
  }
  return names;
}

}  // namespace flr::server
