// The users of one collection, as reviews and discussions need to know them. Threads: any.
#pragma once

#include <set>
#include <string>

#include "flr-server/accounts/accounts.h"

namespace flr::server {

class People {
 public:
  People(Accounts& accounts, std::string collection)
      : accounts_(accounts), collection_(std::move(collection)) {}

  // Whether the account is enabled, and has been granted a role here. That a collection is public
  // gives nobody a say in it.
  [[nodiscard]] bool is_member(const std::string& name) const;

  // Returns the user's name as their account spells it. Throws unless they are a member.
  [[nodiscard]] std::string member_named(const std::string& name) const;
  // For "@GROUP", the names of its users. Returns nullopt for any other text, or if a user has it.
  [[nodiscard]] std::optional<std::vector<std::string>> group_named(const std::string& name) const;
  // Null if nothing is hidden from this user.
  [[nodiscard]] std::shared_ptr<const Sight> sight_of(const std::string& name) const;

  // Returns nullopt unless the account is enabled, and may read the collection.
  [[nodiscard]] std::optional<api::UserInfo> reader(const std::string& name) const;

  // The readers whom a text names as @NAME or @GROUP. Only its first 20 mentions count.
  [[nodiscard]] std::set<std::string> mentioned_in(std::string_view text) const;

 private:
  Accounts& accounts_;
  const std::string collection_;
};

}  // namespace flr::server
