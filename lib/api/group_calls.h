// Calls about groups of users. Names are given without the '@' that stands before them in a rule.
#pragma once

#include <string>
#include <vector>

#include "lib/api/call.h"

namespace flr::api {

struct GroupMember {
  std::string name;
  bool from_directory = false;  // The LDAP directory put them there, and takes them out again.
  FLR_FIELDS(name, from_directory)
};

struct Group {
  std::string name;
  std::vector<GroupMember> members;  // In the order of their names.
  FLR_FIELDS(name, members)
};

struct CreateGroup {
  static constexpr std::string_view kName = "flr.createGroup";
  static constexpr Need kNeed = Need::kSiteAdmin;
  std::string name;
  std::vector<std::string> members;
  FLR_FIELDS(name, members)
  using Reply = Group;
};

// Adds and removes members: all of them, or none.
struct EditGroup {
  static constexpr std::string_view kName = "flr.editGroup";
  static constexpr Need kNeed = Need::kSiteAdmin;
  std::string name;
  std::vector<std::string> add;
  std::vector<std::string> remove;
  FLR_FIELDS(name, add, remove)
  using Reply = Group;
};

// Deletes a group with its roles. It is refused while a rule hides a folder from the group.
struct DeleteGroup {
  static constexpr std::string_view kName = "flr.deleteGroup";
  static constexpr Need kNeed = Need::kSiteAdmin;
  std::string name;
  FLR_FIELDS(name)
  using Reply = Done;
};

// Lists the groups, in the order of their names.
struct ListGroups {
  static constexpr std::string_view kName = "flr.listGroups";
  static constexpr Need kNeed = Need::kSiteAdmin;
  static constexpr bool kOnlyReads = true;
  FLR_FIELDS()
  struct Reply {
    std::vector<Group> groups;
    FLR_FIELDS(groups)
  };
};

}  // namespace flr::api
