#include "flr-client/remote/server.h"

#include <fmt/core.h>

#include "flr-client/remote/logins.h"
#include "flr-client/remote/trust.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/os/process.h"

namespace flr::client {

std::chrono::seconds default_timeout() {
  constexpr std::uint64_t kMaxSeconds = 86'400;
  const std::string typed = environment("FLR_TIMEOUT").value_or("30");
  const std::uint64_t seconds = parse_number(trim(typed)).value_or(0);
  if (seconds == 0 || seconds > kMaxSeconds) {
    throw Error(
        Code::kUsage, "cannot use FLR_TIMEOUT",
        fmt::format("{} is not a number of seconds from 1 to {}", quote(typed), kMaxSeconds),
        "correct it, or unset it");
  }
  return std::chrono::seconds(seconds);
}

Server::Server(const remote::Url& url, Observer& observer)
    : Server(url, observer, token_for(url)) {}

Server::Server(const remote::Url& url, Observer& observer, std::string token,
               std::chrono::milliseconds timeout)
    : remote_(url.address,
              {.timeout = timeout,
               .tls = url.uses_tls ? std::optional(tls_for(url, observer)) : std::nullopt,
               .while_silent = [&observer] { observer.throw_if_cancelled(); }}),
      session_(remote_, {std::move(token), url.collection}, url.server()) {}

}  // namespace flr::client
