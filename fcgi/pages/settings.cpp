// The pages for a collection's admins: its roles, rules and protections, and what one user sees.
#include <fmt/format.h>

#include "fcgi/api/api.h"
#include "fcgi/forms.h"
#include "fcgi/pages/pages.h"
#include "lib/api/access_calls.h"
#include "lib/api/protection_calls.h"

namespace flr::web {
namespace {

// Fills parts/protection_form.html.
Data protection_form(Visit& visit, const std::string& name, const api::Protection& protection) {
  return form_with_values(visit, name,
                          {{"branch", protection.branch},
                           {"approvals", std::to_string(protection.approvals)},
                           {"checks", fmt::format("{}", fmt::join(protection.checks, "\n"))},
                           {"comments", protection.comments ? "1" : ""},
                           {"direct", fmt::format("{}", fmt::join(protection.direct, "\n"))}});
}

void add_grants(const std::vector<api::Grant>& grants, Data& data) {
  nymph::Array roles;
  nymph::Array rules;
  nymph::Array sights;
  for (const api::Grant& grant : grants) {
    nymph::Array& list = grant.folder.empty() ? roles : (grant.limits_sight() ? sights : rules);
    list.emplace_back(Data{{"name", grant.user},
                           {"is_everyone", grant.user == api::kEveryone},
                           {"role", name_of(grant.role)},
                           {"allows", grant.role == api::Role::kWrite},
                           {"only", grant.only},
                           {"folder", grant.folder}});
  }
  data.set("roles", std::move(roles));
  data.set("rules", std::move(rules));
  data.set("sights", std::move(sights));
}

void add_access_of_user(Visit& visit, Data& data) {
  const api::ExplainAccess::Reply access = visit.call(api::ExplainAccess{visit.trimmed("name")});
  const auto folder_row = [&](const api::FolderAccess& folder) {
    return Data{{"folder", folder.folder},
                {"is_alone", access.folders.size() == 1},
                {"words", api::access_in_words(folder)}};
  };
  data.set("found", Data{{"name", access.user},
                         {"admin", access.role == api::Role::kAdmin},
                         {"disabled", access.disabled},
                         {"groups", rows_of(access.groups,
                                            [](const std::string& name) {
                                              return Data{{"group", name}};
                                            })},
                         {"folders", rows_of(access.folders, folder_row)}});
}

}  // namespace

Response settings_page(Visit& visit) {
  const api::ListAccess::Reply access = visit.call(api::ListAccess{});
  const auto protection_row = [&](const api::Protection& protection) {
    return Data{{"name", protection.branch},
                {"words", api::protection_in_words(protection)},
                {"edit_form",
                 protection_form(visit, "protect " + url_escape(protection.branch), protection)}};
  };
  Data data{{"protections", rows_of(visit.call(api::ListProtections{}).items, protection_row)},
            {"protect_form", protection_form(visit, "protect", {.approvals = 1})},
            {"public", access.is_public},
            {"role_form", form_data(visit, "role")},
            {"sight_form", form_data(visit, "sight")},
            {"rule_form", form_data(visit, "rule")}};
  add_grants(access.grants, data);
  return visit.page("settings", "Settings", std::move(data));
}

Response access_page(Visit& visit) {
  visit.call(api::ListAccess{});  // Throws unless the visitor is an admin.
  const Data data{{"asked", visit.field("name")}, {"on_settings", true}};
  return page_with_filters(visit, "access", "What can this user see?", data, [&](Data& results) {
    if (!visit.trimmed("name").empty()) {
      add_access_of_user(visit, results);
    }
  });
}

}  // namespace flr::web
