// Roles, the rules of folders, and the audit log.
#include <fmt/core.h>

#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "lib/api/access_calls.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::server {
namespace {

// Checks the folder, and returns whom `name` stands for.
Grantee grantee_of(const Caller& caller, const std::string& name, const std::string& folder) {
  if (!folder.empty()) {
    check_path(folder);
  }
  if (name.starts_with(api::kGroupMark) && !caller.accounts().users.find(name)) {
    return caller.accounts().groups.get(name.substr(1));
  }
  if (name != api::kEveryone) {
    return caller.accounts().user_to_be(name).grantee();
  }
  if (folder.empty()) {
    throw Error(Code::kInvalid, "'*' stands for everyone only in a folder's rule", "",
                {Reason::kEveryoneNeedsFolder});
  }
  return kForEveryone;
}

bool is_only_rule(const AccessRule& rule) {
  return rule.limits_sight && rule.role != api::Role::kNone;
}

void check_rule(const AccessRule& rule) {
  if (is_only_rule(rule) && rule.grantee == kForEveryone) {
    throw Error(Code::kInvalid, "'*' cannot be limited to some folders", "",
                "name a user or a group, or hide the other folders from '*'");
  }
  if (rule.role == api::Role::kNone && is_rule_file(rule.folder)) {
    throw Error(Code::kInvalid, "cannot hide " + quote(rule.folder),
                "its rules bind everyone who works in its folder", "hide that folder instead");
  }
}

// A misspelt folder would hide nothing.
void remark_on_missing_folder(const Caller& caller, const std::string& folder,
                              api::RightsChanged& reply) {
  caller.collection().read([&](Store& store) {
    if (!store.touched.contains(composed(folder)) && !store.touched.contains(decomposed(folder))) {
      reply.remarks.push_back(fmt::format(
          "Nothing has been committed at {} so far. Check its spelling and its letter case.",
          quote(folder)));
    }
  });
}

// Whoever no longer sees a file cannot release their lock on it.
void remark_on_stranded_locks(const Caller& caller, api::RightsChanged& reply) {
  std::map<std::string, std::size_t> counts;
  for (api::ListLocks request;;) {
    const api::ListLocks::Reply page =
        caller.collection().read([&](Store& store) { return store.locks.page(request, ""); });
    for (const api::LockInfo& lock : page.locks) {
      const auto [role, sight] = caller.accounts().rights.role_and_sight(
          caller.accounts().users.find(lock.user), caller.envelope.collection);
      if (role == api::Role::kNone || (sight && !sight->sees(lock.path))) {
        ++counts[lock.user];
      }
    }
    if (!page.more) {
      break;
    }
    request.after = page.locks.back().path;
  }
  for (const auto& [holder, count] : counts) {
    reply.remarks.push_back(
        fmt::format("{} holds {} where they see nothing. Only an admin can break such a lock.",
                    printable(holder), count_of(count, "lock")));
  }
}

bool hides_from_anyone(const Caller& caller, const std::string& folder) {
  return std::ranges::any_of(
      caller.accounts().rights.grants(caller.envelope.collection), [&](const api::Grant& rule) {
        return rule.role == api::Role::kNone && is_within(folder, rule.folder);
      });
}

void remark_on_effect(const Caller& caller, const api::Grant& call, const AccessRule& rule,
                      const std::vector<AccessRule>& earlier, api::RightsChanged& reply) {
  const auto is_role = [](const AccessRule& other) {
    return other.folder.empty() && !other.limits_sight;
  };
  const std::string who = printable(call.user);
  if (rule.folder.empty() && std::ranges::any_of(earlier, is_only_rule)) {
    reply.remarks.push_back(who + " is no longer limited to some folders.");
  }
  if (call.only && std::ranges::any_of(earlier, is_role)) {
    reply.remarks.push_back(fmt::format("The role of {} in the whole collection has ended.", who));
  }
  if (rule.grantee < kForEveryone && !rule.folder.empty() && !rule.limits_sight &&
      (earlier.empty() || hides_from_anyone(caller, rule.folder))) {
    reply.remarks.emplace_back(
        "This rule holds only for those members who see that folder already.");
  }
  if (rule.grantee <= kForEveryone) {
    return;
  }
  const auto access = caller.accounts().rights.access_of(caller.accounts().users.get(call.user),
                                                         caller.envelope.collection);
  const bool sees_it =
      access->role != api::Role::kNone && (!access->sight || access->sight->sees_into(rule.folder));
  if (rule.limits_sight && access->role == api::Role::kAdmin) {
    reply.remarks.push_back(fmt::format("It has no effect while {} is an admin.", who));
  } else if (!rule.limits_sight && !sees_it) {
    reply.remarks.push_back(
        fmt::format("It has no effect while {} does not see that folder.", who));
  }
}

api::RightsChanged grant(const Caller& caller, api::Grant& call) {
  Rights& rights = caller.accounts().rights;
  api::typed_grant(call.user, name_of(call.role), call.folder, call.only);
  const AccessRule rule{grantee_of(caller, call.user, call.folder), call.folder, call.role,
                        call.limits_sight()};
  check_rule(rule);
  const std::vector<AccessRule> earlier = rights.rules_of(caller.envelope.collection, rule.grantee);
  api::RightsChanged reply;
  if (rule.limits_sight) {
    remark_on_missing_folder(caller, rule.folder, reply);
  }
  rights.grant(caller.envelope.collection, rule);
  caller.audit(AuditEvent::kGranted, trim(fmt::format("{} {}{} {}", call.user, name_of(call.role),
                                                      call.only ? " only" : "", call.folder)));
  remark_on_effect(caller, call, rule, earlier, reply);
  if (rule.limits_sight) {
    remark_on_stranded_locks(caller, reply);
  }
  return reply;
}

api::RightsChanged revoke(const Caller& caller, api::Revoke& call) {
  Rights& rights = caller.accounts().rights;
  const std::string& collection = caller.envelope.collection;
  const Grantee grantee = grantee_of(caller, call.user, call.folder);
  if (!rights.revoke(collection, grantee, call.folder)) {
    throw Error(Code::kNotFound, quote(call.user) + " has no such role to revoke", "",
                {Reason::kNoSuchRole});
  }
  caller.audit(AuditEvent::kRevoked, trim(call.user + ' ' + call.folder));

  api::RightsChanged reply;
  remark_on_stranded_locks(caller, reply);
  const std::vector<AccessRule> left = rights.rules_of(collection, grantee);
  const auto hides_root = [](const AccessRule& rule) {
    return rule.limits_sight && rule.folder.empty();
  };
  if (std::ranges::any_of(left, hides_root) && std::ranges::none_of(left, is_only_rule)) {
    reply.remarks.push_back(
        fmt::format("{} now has the role none, which overrides the roles of their groups until it "
                    "is revoked too.",
                    printable(call.user)));
  }
  if (!call.folder.empty()) {
    return reply;
  }
  for (const AccessRule& rule : left) {
    if (!rule.folder.empty()) {
      reply.remarks.push_back(fmt::format("The rule that hides {} stays.", quote(rule.folder)));
    }
  }
  if (grantee > kForEveryone) {
    const User user = caller.accounts().users.get(call.user);
    if (!user.admin && rights.granted_role(user, collection) != api::Role::kNone) {
      reply.remarks.push_back(printable(user.name) + " still has access through a group.");
    }
  }
  return reply;
}

api::ExplainAccess::Reply explain_access(const Caller& caller, api::ExplainAccess& call) {
  Accounts& accounts = caller.accounts();
  const User user = accounts.users.get(call.user);
  const auto access = accounts.rights.access_of(user, caller.envelope.collection);
  api::ExplainAccess::Reply reply{user.name, access->role, accounts.users.info(user).disabled,
                                  accounts.groups.names_for(user), access->folders};
  if (reply.role == api::Role::kNone && accounts.rights.is_public(caller.envelope.collection)) {
    reply.role = api::Role::kRead;
    reply.folders = {{"", reply.role}};
  }
  return reply;
}

api::FindHidden::Reply find_hidden(const Caller& caller, api::FindHidden& call) {
  check_page_size(call.paths.size(), "paths");
  const Sight* sight = caller.sight();
  std::erase_if(call.paths,
                [&](const std::string& path) { return sight == nullptr || sight->sees(path); });
  return {std::move(call.paths)};
}

api::Done set_public(const Caller& caller, api::SetPublic& call) {
  caller.accounts().rights.set_public(caller.envelope.collection, call.is_public);
  caller.audit(call.is_public ? AuditEvent::kMadePublic : AuditEvent::kMadePrivate);
  return {};
}

api::ListAccess::Reply list_access(const Caller& caller, api::ListAccess& /*call*/) {
  const std::string& collection = caller.envelope.collection;
  return {caller.accounts().rights.is_public(collection),
          caller.accounts().rights.grants(collection)};
}

api::MayWrite::Reply may_write(const Caller& caller, api::MayWrite& call) {
  return {caller.user && caller.frozen() == api::Frozen::kNo &&
          caller.write_rules().allow(call.path)};
}

api::Audit::Reply read_audit(const Caller& caller, api::Audit& call) {
  return {caller.accounts().audit.read(caller.envelope.collection, call)};
}

api::Audit::Reply read_site_audit(const Caller& caller, api::SiteAudit& call) {
  return {caller.accounts().audit.read("", call)};
}

}  // namespace

void add_access_methods(Service& service) {
  service.add(grant);
  service.add(revoke);
  service.add(set_public);
  service.add(list_access);
  service.add(explain_access);
  service.add(find_hidden);
  service.add(may_write);
  service.add(read_audit);
  service.add(read_site_audit);
}

}  // namespace flr::server
