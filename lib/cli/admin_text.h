// The options and listings about users, tokens and the audit log, which flr and flr-server share.
#pragma once

#include "lib/api/access_calls.h"
#include "lib/api/account_calls.h"
#include "lib/cli/command.h"

namespace flr::cli {

inline const Option kLabelOption{"label", 0, "TEXT", "what the token is for"};
inline const Option kExpiresOption{"expires", 0, "TIME", "how long it lasts: 90s, 45m, 12h or 30d"};
inline const Option kTokenCollectionOption{"collection", 0, "NAME", "limit it to this collection"};
inline const Option kTokenRoleOption{"role", 0, "ROLE", "limit it to read, report, write or admin"};
inline const Option kFullNameOption{"full-name", 0, "TEXT",
                                    "the name that others know the user by"};
inline const Option kEmailOption{"email", 0, "ADDRESS", "where the user's inbox is mailed to"};
inline const Option kAdminOption{"admin", 0, "",
                                 "may create collections, and do anything in all of them"};
inline const Option kAgainOption{"again", 0, "", "for a user who exists, as after a lost password"};
inline const Option kEntriesOption{"limit", 'n', "N", "show at most N entries"};

// These three throw kUsage.
api::Invite invitation_request(const Arguments& arguments);
api::CreateToken token_request(const Arguments& arguments, const std::string& user);
api::RevokeToken revocation(const Arguments& arguments);

// "Ana Roth <ana@example.com>", or the parts of that which the user has. It is safe to print.
std::string profile_text(const api::UserInfo& user);

// What the admin is to pass on. `server` is its address for clients.
std::string invitation_text(const api::Invite& request, const api::Invite::Reply& made,
                            std::string_view server);

// Lines, or JSON with --json.
std::string token_listing(const Arguments& arguments, const std::vector<api::TokenInfo>& tokens);
std::string audit_listing(const Arguments& arguments,
                          const std::function<api::Audit::Reply(const api::Audit&)>& read_page);

}  // namespace flr::cli
