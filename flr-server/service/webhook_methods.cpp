// Adding and removing webhooks, and their logs. events/webhook_sender.h does the sending.
#include <fmt/format.h>

#include <algorithm>

#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

api::Webhook add_webhook(const Caller& caller, api::AddWebhook& call) {
  constexpr std::size_t kMaxWebhooks = 20;
  constexpr std::size_t kMaxSecretBytes = 200;
  api::Webhook& webhook = call.webhook;
  const std::string host = caller.settings().webhook_hosts.check(webhook.url);
  std::ranges::sort(webhook.events);
  webhook.events.erase(std::unique(webhook.events.begin(), webhook.events.end()),
                       webhook.events.end());
  if (std::ranges::count(webhook.events, api::EventKind::kUnknown) > 0) {
    throw Error(Code::kInvalid, "the server does not know one of those kinds of event", "",
                "the manual lists them");
  }
  if (webhook.secret.size() > kMaxSecretBytes) {
    throw Error(Code::kTooLarge, "a secret holds at most 200 bytes", "", "shorten it");
  }
  if (webhook.secret.empty()) {
    webhook.secret = to_hex(random_bytes(20));
  }
  caller.collection().write([&](Store& store) {
    if (store.webhooks.all().size() == kMaxWebhooks) {
      throw Error(Code::kTooLarge,
                  fmt::format("a collection has at most {} webhooks", kMaxWebhooks), "",
                  "remove one first");
    }
    webhook.number = store.webhooks.add({webhook, store.events.newest()});
  });
  // The rest of a chat tool's address is a secret.
  caller.audit(AuditEvent::kWebhookAdded, fmt::format("{}, to {}", webhook.number, host));
  return webhook;
}

api::ListWebhooks::Reply list_webhooks(const Caller& caller, api::ListWebhooks& /*call*/) {
  api::ListWebhooks::Reply reply{.are_allowed = !caller.settings().webhook_hosts.is_empty()};
  caller.collection().read([&](Store& store) {
    for (const StoredWebhook& stored : store.webhooks.all()) {
      const api::Delivery next =
          store.webhooks.next_delivery(stored.number).value_or(api::Delivery());
      reply.items.push_back(
          {stored.number, stored.url, stored.format, stored.events, "", next.result});
    }
  });
  return reply;
}

api::Done remove_webhook(const Caller& caller, api::RemoveWebhook& call) {
  caller.collection().write([&](Store& store) {
    store.webhooks.require(call.number);
    store.webhooks.remove(call.number);
  });
  caller.audit(AuditEvent::kWebhookRemoved, std::to_string(call.number));
  return {};
}

api::ListDeliveries::Reply list_deliveries(const Caller& caller, api::ListDeliveries& call) {
  return caller.collection().read([&](Store& store) {
    store.webhooks.require(call.webhook);
    const std::vector<std::uint64_t> numbers = store.webhooks.delivery_numbers(call.webhook);
    api::ListDeliveries::Reply reply{.total = numbers.size()};
    for (const std::uint64_t number : page_of(numbers, call.offset, call.limit)) {
      reply.items.push_back(store.webhooks.delivery(number));
    }
    return reply;
  });
}

api::Delivery redeliver(const Caller& caller, api::Redeliver& call) {
  api::Delivery queued = caller.collection().write([&](Store& store) {
    api::Delivery delivery = store.webhooks.delivery(call.delivery);
    if (delivery.state != api::DeliveryState::kPending) {
      delivery.time = now_seconds();
      return store.webhooks.delivery(store.webhooks.add_delivery(delivery));
    }
    // It may be waiting behind another.
    api::Delivery first = store.webhooks.next_delivery(delivery.webhook).value();
    first.next_attempt = 0;
    store.webhooks.update_delivery(first);
    return delivery;
  });
  caller.notify_of_events();
  return queued;
}

}  // namespace

void add_webhook_methods(Service& service) {
  service.add(add_webhook);
  service.add(list_webhooks);
  service.add(remove_webhook);
  service.add(list_deliveries);
  service.add(redeliver);
}

}  // namespace flr::server
