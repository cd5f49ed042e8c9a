#include "flr-client/remote/server.h"

#include "flr-client/remote/logins.h"
#include "flr-client/remote/trust.h"
#include "lib/base/text.h"

namespace flr::client {

Server::Server(const api::Url& url) : Server(url, token_for(url)) {}

Server::Server(const api::Url& url, std::string token, std::chrono::milliseconds patience)
    : remote_(url.address, {.timeout = patience,
                            .tls = url.uses_tls ? std::optional(tls_for(url)) : std::nullopt}),
      session_(remote_, {std::move(token), url.collection}) {}

api::Url collection_url(std::string_view text) {
  api::Url url = api::Url::parse(text);
  if (url.collection.empty()) {
    throw Error(Code::kUsage, quote(text) + " names no collection", "",
                "write it as " + url.server() + "/COLLECTION");
  }
  return url;
}

}  // namespace flr::client
