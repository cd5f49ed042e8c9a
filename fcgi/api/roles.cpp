// The API routes for a collection's roles and folder rules.
#include <fmt/format.h>

#include "fcgi/api/api.h"
#include "lib/base/text.h"
#include "lib/json/json.h"

namespace flr::web {
namespace {

// A rule about writing does less than people expect, so that is spelt out.
std::string write_rule_in_words(Visit& visit, const api::Grant& grant, const std::string& who) {
  const bool allows = grant.role == api::Role::kWrite;
  std::string words = fmt::format("Now {} may {}change files in {}. This rule hides nothing.", who,
                                  allows ? "" : "not ", quote(grant.folder));
  for (const api::Grant& other : visit.call(api::ListAccess{}).grants) {
    if (!other.folder.empty() || ascii_lower(other.user) != ascii_lower(grant.user)) {
      continue;
    }
    if (other.role == api::Role::kAdmin) {
      words = fmt::format("The rule is saved, but has no effect while {} is an admin.", who);
    } else if (other.role == api::Role::kWrite && allows) {
      words +=
          " Their role write lets them change other folders too. To limit them to this one, "
          "give them the role read.";
    }
  }
  return words;
}

std::string grant_in_words(Visit& visit, const api::Grant& grant) {
  const std::string who = grant.user == api::kEveryone ? "everyone with a role" : grant.user;
  if (grant.folder.empty()) {
    return fmt::format("The role of {} is now {}.", who, name_of(grant.role));
  }
  if (grant.only) {
    return fmt::format("Now {} {} {}, and sees only the folders that are listed for them.", who,
                       api::access_in_words({grant.folder, grant.role}), quote(grant.folder));
  }
  if (grant.role == api::Role::kNone) {
    return fmt::format("Now {} is hidden from {}.", quote(grant.folder), who);
  }
  return write_rule_in_words(visit, grant, who);
}

void confirm_with_remarks(Visit& visit, std::string words, const api::RightsChanged& changed) {
  for (const std::string& remark : changed.remarks) {
    words += ' ' + remark;
  }
  visit.confirm(std::move(words));
}

}  // namespace

Value get_roles(Visit& visit) {
  return json_of(visit.call(api::ListAccess{}));
}

Value get_access_of_user(Visit& visit) {
  return json_of(visit.call(api::ExplainAccess{visit.required("name")}));
}

Value put_role(Visit& visit) {
  // On the form for a folder rule, a missing folder must not grant a role in the whole collection.
  if (visit.flag("in_folder")) {
    visit.route_fields["path"] = visit.trimmed("path");
    if (visit.path().empty()) {
      throw Error(Code::kInvalid, "the rule names no folder", "",
                  "fill one in, or give a role instead");
    }
  }
  const std::string role = visit.required("role");
  // One form has both kinds of rule about what someone sees.
  const bool only =
      visit.flag("only") || (visit.flag("limits_sight") && role != name_of(api::Role::kNone));
  const api::Grant grant =
      api::typed_grant(std::string(trim(visit.required("name"))), role, visit.path(), only);
  const api::RightsChanged changed = visit.call(grant);
  confirm_with_remarks(visit, grant_in_words(visit, grant), changed);
  return json_of(grant);
}

Value delete_role(Visit& visit) {
  const api::RightsChanged changed = visit.call(api::Revoke{visit.required("name"), visit.path()});
  confirm_with_remarks(
      visit,
      visit.path().empty()
          ? fmt::format("Revoked the role of {}, and their folder rules.", visit.field("name"))
          : fmt::format("Removed that rule for {}.", quote(visit.path())),
      changed);
  return Data();
}

}  // namespace flr::web
