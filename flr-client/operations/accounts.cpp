#include "flr-client/operations/accounts.h"

#include "flr-client/remote/logins.h"
#include "flr-client/remote/server.h"
#include "flr-client/remote/trust.h"
#include "lib/base/error.h"
#include "lib/os/process.h"

namespace flr::client::operations {

void contact_server(const ServerContext& context) {
  try {
    Server(context.url, context.observer, "").call(api::WhoAmI{});
  } catch (const Error& error) {
    if (error.code() != Code::kUnauthenticated) {
      throw;
    }
  }
}

void log_in(const ServerContext& context, const api::Login& request) {
  save_token(context.url, Server(context.url, context.observer, "").call(request).token);
  if (environment("FLR_TOKEN")) {
    context.observer.warn("FLR_TOKEN is set, and is used instead of this login");
  }
}

std::string read_invitation(const ServerContext& context, const std::string& code) {
  return Server(context.url, context.observer, "").call(api::ReadInvitation{code}).user;
}

void accept_invitation(const ServerContext& context, const api::AcceptInvitation& request) {
  Server(context.url, context.observer, "").call(request);
}

bool log_out(const ServerContext& context) {
  const std::optional<std::string> token = saved_token(context.url);
  if (!token) {
    return false;
  }

  // Forget it here even if the server cannot be told.
  forget_token(context.url);
  try {
    Server(context.url, context.observer, *token).call(api::Logout{});
  } catch (const Error& error) {
    if (error.code() != Code::kUnauthenticated) {
      throw Error(error.code(), "your token is forgotten here, but is still valid", error.summary(),
                  "log in again later, and revoke it");
    }
  }
  return true;
}

void trust_certificate(const remote::Url& url, const std::optional<std::string>& fingerprint) {
  if (fingerprint) {
    pin_certificate(url, *fingerprint);
  } else {
    forget_certificate(url);
  }
}

}  // namespace flr::client::operations
