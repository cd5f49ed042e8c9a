#include "flr-server/events/webhook_sender.h"

#include <fmt/format.h>
#include <sodium.h>

#include <algorithm>

#include "flr-server/events/feed.h"
#include "flr-server/log.h"
#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

constexpr std::int64_t kNever = INT64_MAX;
constexpr std::int64_t kPauseAfterFault = 10;

std::string signature_of(std::string_view body, std::string_view secret) {
  const auto bytes_of = [](std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
  };
  std::string digest(crypto_auth_hmacsha256_BYTES, '\0');
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, bytes_of(secret), secret.size());
  crypto_auth_hmacsha256_update(&state, bytes_of(body), body.size());
  crypto_auth_hmacsha256_final(&state, reinterpret_cast<unsigned char*>(digest.data()));
  return "sha256=" + to_hex(digest);
}

// Chat tools read <...> as a link or a command, and @channel as a call to everyone.
std::string chat_text(std::string_view text) {
  const std::map<char, const char*> replacements = {
      {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'@', "@\u200b"}};
  std::string escaped;
  for (const char byte : printable(text)) {
    escaped += replacements.contains(byte) ? replacements.at(byte) : std::string(1, byte);
  }
  return escaped;
}

std::string body_of(const std::string& collection, const api::Event& event,
                    api::WebhookFormat format) {
  if (format == api::WebhookFormat::kChat) {
    return to_json(
        nymph::Struct{{"text", chat_text(collection + ": " + api::event_in_words(event))}});
  }
  return to_json(json_of(collection, event));
}

void log_webhook_fault(const std::string& collection, const std::exception& exception) {
  log_event(LogEvent::kWebhookFailed,
            {{"collection", collection}, {"error", as_error(exception).summary()}});
}

}  // namespace

WebhookSender::WebhookSender(Site& site) : site_(site), transfers_(nullptr, curl_multi_cleanup) {
  start_curl();
  transfers_.reset(curl_multi_init());
  // A connection is kept for the next request, but not one for each webhook that there ever was.
  curl_multi_setopt(transfers_.get(), CURLMOPT_MAXCONNECTS, 16L);
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void WebhookSender::run(const std::stop_token& stop) {
  constexpr int kPollMilliseconds = 50;
  for (std::uint64_t seen = 0; !stop.stop_requested();) {
    look_at_collections();
    if (attempts_.empty()) {
      site_.new_events.wait(seen, std::chrono::milliseconds(250), stop);
      continue;
    }
    int running = 0;
    curl_multi_poll(transfers_.get(), nullptr, 0, kPollMilliseconds, nullptr);
    curl_multi_perform(transfers_.get(), &running);
    finish_attempts();
  }
  for (const Attempt& attempt : attempts_) {
    curl_multi_remove_handle(transfers_.get(), attempt.transfer->handle());
  }
}

void WebhookSender::look_at_collections() {
  for (const std::string& name : site_.collections.names()) {
    Collection& collection = site_.collections.open(name);
    Look& look = looks_[name];
    if (look.writes == collection.writes() && now_seconds() < look.next) {
      continue;
    }
    look = {collection.writes(), kNever};
    try {
      for (const StoredWebhook& webhook :
           collection.read([](Store& store) { return store.webhooks.all(); })) {
        look.next = std::min(look.next, serve(name, webhook));
      }
    } catch (const std::exception& exception) {
      log_webhook_fault(name, exception);
      look.next = now_seconds() + kPauseAfterFault;
    }
  }
}

std::int64_t WebhookSender::serve(const std::string& collection, const StoredWebhook& webhook) {
  const auto is_its_own = [&](const Attempt& attempt) {
    return attempt.collection == collection && attempt.delivery.webhook == webhook.number;
  };
  if (std::ranges::any_of(attempts_, is_its_own)) {
    return kNever;
  }
  const auto next_delivery = [&] {
    return site_.collections.open(collection).read([&](Store& store) {
      return store.webhooks.next_delivery(webhook.number);
    });
  };
  std::optional<api::Delivery> delivery = next_delivery();
  if (!delivery && newest_event(site_.collections.open(collection)) <= webhook.last_event) {
    return kNever;
  }
  if (!delivery && queue_events(collection, webhook)) {
    delivery = next_delivery();
  }
  if (delivery && delivery->next_attempt <= now_seconds()) {
    start_attempt(collection, webhook, *delivery);
  }
  // Without a delivery, the next event waits for the index.
  return delivery ? delivery->next_attempt : 0;
}

bool WebhookSender::queue_events(const std::string& collection, const StoredWebhook& webhook) {
  const FeedPage page = read_feed(site_.collections.open(collection), site_.comments.of(collection),
                                  webhook.last_event);
  if (page.events.empty()) {
    return false;
  }
  site_.collections.open(collection).write([&](Store& store) {
    if (!store.webhooks.set_last_event(webhook.number, page.events.back().number)) {
      return;
    }
    for (const api::Event& event : page.events) {
      if (webhook.events.empty() || std::ranges::count(webhook.events, event.kind) > 0) {
        store.webhooks.add_delivery({.webhook = webhook.number,
                                     .event = event.number,
                                     .kind = event.kind,
                                     .note = event.note,
                                     .time = event.time});
      }
    }
  });
  return true;
}

void WebhookSender::start_attempt(const std::string& collection, const StoredWebhook& webhook,
                                  const api::Delivery& delivery) {
  constexpr long kTimeoutSeconds = 10;
  const std::vector<api::Event> events =
      read_feed(site_.collections.open(collection), site_.comments.of(collection),
                delivery.event - 1, 1)
          .events;
  if (events.empty()) {
    return;  // The index is being built anew.
  }
  const auto event = std::ranges::find_if(events, [&](const api::Event& each) {
    return each.kind == delivery.kind && each.note == delivery.note;
  });
  if (event == events.end()) {
    api::Delivery hopeless = delivery;
    hopeless.time = 0;
    record(collection, hopeless, false, "the index of comments no longer has that note");
    return;
  }
  try {
    // The settings may have changed since the webhook was added.
    std::ignore = site_.settings.webhook_hosts.check(webhook.url);
  } catch (const Error& error) {
    record(collection, delivery, false, error.summary());
    return;
  }
  const std::string body = body_of(collection, *event, webhook.format);
  auto transfer = std::make_unique<Transfer>(webhook.url, "http,https", kTimeoutSeconds);
  transfer->set(CURLOPT_USERAGENT, "flr-server/" FLR_VERSION);
  transfer->set(CURLOPT_COPYPOSTFIELDS, body.c_str());
  transfer->add_header("Content-Type: application/json");
  transfer->add_header("X-FLR-Event: " + name_of(delivery.kind));
  transfer->add_header(fmt::format("X-FLR-Delivery: {}", delivery.number));
  transfer->add_header("X-FLR-Signature: " + signature_of(body, webhook.secret));
  if (curl_multi_add_handle(transfers_.get(), transfer->handle()) != CURLM_OK) {
    throw std::bad_alloc();
  }
  attempts_.push_back({collection, delivery, std::move(transfer)});
}

void WebhookSender::finish_attempts() {
  int left = 0;
  while (const CURLMsg* message = curl_multi_info_read(transfers_.get(), &left)) {
    const CURLcode result = message->data.result;
    const auto found =
        std::ranges::find(attempts_, message->easy_handle,
                          [](const Attempt& attempt) { return attempt.transfer->handle(); });
    curl_multi_remove_handle(transfers_.get(), found->transfer->handle());
    const Attempt attempt = std::move(*found);
    attempts_.erase(found);

    const long status = attempt.transfer->status();
    const std::string answer = fmt::format(
        "status {}{}", status, status / 100 == 3 ? ", and redirects are not followed" : "");
    try {
      record(attempt.collection, attempt.delivery, result == CURLE_OK && status / 100 == 2,
             result == CURLE_OK ? answer : attempt.transfer->failure(result));
    } catch (const std::exception& exception) {
      // On a full disk, the same event must not be sent again and again at full speed.
      log_webhook_fault(attempt.collection, exception);
      looks_[attempt.collection] = {site_.collections.open(attempt.collection).writes(),
                                    now_seconds() + kPauseAfterFault};
    }
  }
}

void WebhookSender::record(const std::string& collection, api::Delivery delivery, bool has_arrived,
                           std::string result) {
  constexpr std::int64_t kMaxPauseSeconds = 300;
  constexpr std::int64_t kGiveUpSeconds = 24 * 60 * 60;
  const std::int64_t now = now_seconds();
  delivery.next_attempt =
      now +
      std::min(std::int64_t{1} << std::min<std::uint64_t>(delivery.attempts, 10), kMaxPauseSeconds);
  ++delivery.attempts;
  delivery.result = std::move(result);
  if (has_arrived) {
    delivery.state = api::DeliveryState::kDelivered;
  } else if (now - delivery.time >= kGiveUpSeconds) {
    delivery.state = api::DeliveryState::kFailed;
  }
  if (!has_arrived && (delivery.attempts == 1 || delivery.state == api::DeliveryState::kFailed)) {
    log_event(LogEvent::kWebhookFailed, {{"collection", collection},
                                         {"webhook", std::to_string(delivery.webhook)},
                                         {"error", delivery.result}});
  }
  site_.collections.open(collection).write([&](Store& store) {
    store.webhooks.update_delivery(delivery);
  });
}

}  // namespace flr::server
