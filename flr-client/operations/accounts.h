// Logging in and out, and trusting the certificate of a server.
#pragma once

#include <optional>
#include <string>

#include "flr-client/operations/calls.h"
#include "lib/api/account_calls.h"
#include "lib/remote/url.h"

namespace flr::client::operations {

// Makes a call that holds no secret. So a new certificate is shown, and a server that is wrong or
// down is reported, before anyone has typed a password.
void contact_server(const ServerContext& context);

// Trades the password for a token, which is saved for this user's later operations.
void log_in(const ServerContext& context, const api::Login& request);

// Revokes and forgets the saved token. Returns false if there was none.
bool log_out(const ServerContext& context);

// Accepts only this certificate from now on. Without one, the next contact counts as the first.
void trust_certificate(const remote::Url& url, const std::optional<std::string>& fingerprint);

// Returns the name of the invited user. Neither of these sends a saved token, which may have ended.
std::string read_invitation(const ServerContext& context, const std::string& code);
void accept_invitation(const ServerContext& context, const api::AcceptInvitation& request);

}  // namespace flr::client::operations
