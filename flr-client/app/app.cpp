#include "flr-client/app/app.h"

#include <fmt/core.h>

#include "flr-client/app/instance.h"
#include "flr-client/app/routes.h"
#include "lib/base/bytes.h"
#include "lib/base/text.h"
#include "lib/content/id.h"
#include "lib/os/machine.h"
#include "lib/web/file_reply.h"

namespace flr::client::app {
namespace {

constexpr std::size_t kSecretBytes = 20;

Response plain_reply(int status, std::string text) {
  return {status, "text/plain; charset=utf-8", std::move(text) + '\n'};
}

// Another site can give its own name to the loopback address, and can make the browser post to it.
bool comes_from_own_page(const Request& request) {
  const std::string_view host(request.host.data(),
                              std::min(request.host.find(':'), request.host.size()));
  const bool has_own_origin = request.origin == "http://" + request.host;
  return is_one_of(host, {kLoopback, "localhost"}) &&
         (has_own_origin || (request.origin.empty() && !request.is_post));
}

}  // namespace

App::App() : secret_(to_hex(random_bytes(kSecretBytes))) {}

std::shared_ptr<LiveCopy> App::copy(const std::string& id) {
  const std::lock_guard lock(mutex_);
  if (const auto found = copies_.find(id); found != copies_.end()) {
    return found->second;
  }
  for (operations::KnownCopy& known : operations::list_known_copies()) {
    if (known.id == id) {
      return copies_[id] = LiveCopy::start(std::move(known), news_);
    }
  }
  throw Error(Code::kNotFound, "this working copy is no longer in your list", "",
              "add it again, or choose another");
}

void App::stop_following(const std::string& id) {
  const std::lock_guard lock(mutex_);
  if (const auto removed = copies_.extract(id)) {
    removed.mapped()->stop();
  }
}

void App::refresh_all() {
  std::unique_lock lock(mutex_);
  const auto copies = copies_;
  lock.unlock();
  for (const auto& [id, copy] : copies) {
    if (!copy->activity().is_running()) {
      copy->refresh();
    }
  }
}

Response App::answer_if_allowed(const Request& request) {
  if (!comes_from_own_page(request)) {
    return plain_reply(403, "Only the app's own pages may ask this.");
  }
  const std::size_t end = std::min(request.path.find('/', 1), request.path.size());
  const std::string first = request.path.substr(0, end).erase(0, 1);
  // Comparing hashes takes the same time however much of a guess is right.
  if (sha256(first) == sha256(secret_)) {
    const News::Presence presence(news_);
    return route(*this, request, request.path.substr(std::min(end + 1, request.path.size())));
  }
  if (const std::optional<std::string> page = redeem_ticket(first)) {
    return {.status = 303, .headers = {{"Location", fmt::format("/{}/{}", secret_, *page)}}};
  }
  return plain_reply(403, "This address is no longer valid. Start FLR again from its menu entry.");
}

Response App::answer(const Request& request) {
  Response response;
  try {
    response = answer_if_allowed(request);
  } catch (const std::exception& exception) {
    const Error error = as_error(exception);
    response = plain_reply(http_status(error.code()), sentence(error.summary()));
  }
  // A reply that has set one of these keeps its own.
  response.headers.insert(
      {{"Content-Security-Policy",
        fmt::format(
            "default-src 'self'; {}; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
            web::kViewerPolicy)},
       {"Cache-Control", "no-store"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"}});
  return response;
}

}  // namespace flr::client::app
