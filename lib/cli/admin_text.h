// The options and listings about tokens and the audit log, which flr and flr-server share.
#pragma once

#include "lib/api/access_calls.h"
#include "lib/api/account_calls.h"
#include "lib/cli/command.h"

namespace flr::cli {

inline const Option kLabelOption{"label", 0, "TEXT", "what the token is for"};
inline const Option kExpiresOption{"expires", 0, "TIME", "how long it lasts: 90s, 45m, 12h or 30d"};
inline const Option kEntriesOption{"limit", 'n', "N", "show at most N entries"};

// These two throw kUsage.
api::CreateToken token_request(const Arguments& arguments, const std::string& user);
api::RevokeToken revocation(const Arguments& arguments);

// Lines, or JSON with --json.
std::string token_listing(const Arguments& arguments, const std::vector<api::TokenInfo>& tokens);
std::string audit_listing(const Arguments& arguments,
                          const std::function<api::Audit::Reply(const api::Audit&)>& read_page);

}  // namespace flr::cli
