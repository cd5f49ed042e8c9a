// The section [LDAP] of config.ini. docs/people.md explains each key.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>

namespace flr::server {

struct LdapSettings {
  std::string url;
  std::filesystem::path ca;  // Empty for the system's authorities.
  std::string user;          // The DN with which to search. Empty to search anonymously.
  std::string password;
  std::string base;
  std::string name_attribute = "uid";
  std::string filter;      // In parentheses, or empty.
  std::string group_base;  // Empty if no groups are to be read.
  std::string admin_group;
  std::chrono::seconds interval = std::chrono::minutes(5);
  std::chrono::seconds grace = std::chrono::hours(24);

  // Returns false for an unknown key. Throws kInvalid for a bad value.
  bool apply(const std::string& key, std::string_view value);
  // Call it after the last key. Throws kInvalid, with `failure` as its message, if they do not fit.
  void finish(const std::filesystem::path& folder, const std::string& failure);
};

}  // namespace flr::server
