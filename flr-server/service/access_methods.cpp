// Roles, folders' write rules, and the audit log.
#include <fmt/core.h>

#include "flr-server/service/service.h"
#include "lib/api/access_calls.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::server {
namespace {

// Checks the folder, and returns the user's number, or 0 for everyone.
std::uint64_t grantee(const Caller& caller, const std::string& user, const std::string& folder) {
  if (!folder.empty()) {
    check_path(folder);
  }
  if (user != api::kEveryone) {
    return caller.accounts().users.get(user).number;
  }
  if (folder.empty()) {
    throw Error(Code::kInvalid, "'*' stands for everyone only in a folder's rule", "",
                {Reason::kEveryoneNeedsFolder});
  }
  return 0;
}

api::Done grant(const Caller& caller, api::Grant& call) {
  const api::Role role = api::role_to_grant(name_of(call.role), call.folder);
  caller.accounts().rights.grant(caller.envelope.collection,
                                 grantee(caller, call.user, call.folder), call.folder, role);
  caller.audit(AuditEvent::kGranted,
               trim(fmt::format("{} {} {}", call.user, name_of(role), call.folder)));
  return {};
}

api::Done revoke(const Caller& caller, api::Revoke& call) {
  const std::uint64_t user = grantee(caller, call.user, call.folder);
  if (!caller.accounts().rights.revoke(caller.envelope.collection, user, call.folder)) {
    throw Error(Code::kNotFound, quote(call.user) + " has no such role to revoke", "",
                {Reason::kNoSuchRole});
  }
  caller.audit(AuditEvent::kRevoked, trim(call.user + ' ' + call.folder));
  return {};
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
  return {caller.user && caller.write_rules().allow(call.path)};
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
  service.add(may_write);
  service.add(read_audit);
  service.add(read_site_audit);
}

}  // namespace flr::server
