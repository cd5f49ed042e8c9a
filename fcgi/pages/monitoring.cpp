// The routes for load balancers and for Prometheus. Both answer in plain text, errors too.
#include "fcgi/pages/pages.h"
#include "lib/api/collection_calls.h"

namespace flr::web {
namespace {

constexpr const char* kPlainText = "text/plain; charset=utf-8";

}  // namespace

Response ready_page(Visit& visit) {
  try {
    const bool is_read_only =
        remote::Session(visit.site.server, {}).call(api::CheckReady{}).is_read_only;
    return {.type = kPlainText, .body = is_read_only ? "ok, read-only\n" : "ok\n"};
  } catch (const Error& error) {
    // The message of a failed connection names the server's socket.
    const bool has_answered = error.code() != Code::kUnavailable;
    return {.status = http_status(Code::kUnavailable),
            .type = kPlainText,
            .body = (has_answered ? error.summary() : "the FLR server does not answer") + '\n'};
  }
}

Response metrics_page(Visit& visit) {
  try {
    return {.type = "text/plain; version=0.0.4; charset=utf-8",
            .body = visit.call(api::ReadMetrics{}).text};
  } catch (const Error& error) {
    if (error.code() == Code::kUnavailable) {
      throw;
    }
    return {
        .status = http_status(error.code()),
        .type = kPlainText,
        .body = error.summary() +
                "\nSend the token of an admin of the server, as \"Authorization: Bearer TOKEN\".\n",
        .headers = {{"WWW-Authenticate", "Bearer"}}};
  }
}

}  // namespace flr::web
