// Calls about webhooks: addresses to which the server posts a collection's events.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/api/event_calls.h"

namespace flr::api {

// kJson is the event as `flr watch --json` prints it. kChat is {"text": "a sentence"}.
FLR_NAMED_ENUM(WebhookFormat, kJson, kChat)
FLR_NAMED_ENUM(DeliveryState, kPending, kDelivered, kFailed)

struct Webhook {
  std::uint64_t number = 0;
  std::string url;
  WebhookFormat format = WebhookFormat::kJson;
  std::vector<EventKind> events;  // Empty for all kinds.
  std::string secret;             // The key of its signatures. Only AddWebhook returns it.
  // From ListWebhooks: why the delivery behind which all others wait has failed so far, if it has.
  std::string failure;
  FLR_FIELDS(number, url, format, events, secret, failure)
};

// The kinds with these names. Throws kUsage for one that is unknown.
std::vector<EventKind> event_kinds_named(const std::vector<std::string>& names);

// "all events", or their kinds as in "commit, check".
std::string events_in_words(const Webhook& webhook);

// Adds a webhook for the events from now on. Without a secret, the server makes one.
struct AddWebhook {
  static constexpr std::string_view kName = "flr.addWebhook";
  static constexpr Need kNeed = Need::kAdmin;
  Webhook webhook;
  FLR_FIELDS(webhook)
  using Reply = Webhook;
};

struct ListWebhooks {
  static constexpr std::string_view kName = "flr.listWebhooks";
  static constexpr Need kNeed = Need::kAdmin;
  static constexpr bool kOnlyReads = true;
  FLR_FIELDS()

  struct Reply {
    std::vector<Webhook> items;
    bool are_allowed = false;  // Whether the server's settings name any host that may be called.
    FLR_FIELDS(items, are_allowed)
  };
};

struct RemoveWebhook {
  static constexpr std::string_view kName = "flr.removeWebhook";
  static constexpr Need kNeed = Need::kAdmin;
  std::uint64_t number = 0;
  FLR_FIELDS(number)
  using Reply = Done;
};

// The sending of one event to one webhook.
struct Delivery {
  std::uint64_t number = 0;
  std::uint64_t webhook = 0;
  std::uint64_t event = 0;  // With `kind` and `note`, this says which event it is.
  EventKind kind = EventKind::kUnknown;
  std::string note;
  std::int64_t time = 0;  // Of the event, or of the request to send it again.
  DeliveryState state = DeliveryState::kPending;
  std::uint64_t attempts = 0;
  std::int64_t next_attempt = 0;  // Its time, while the delivery is pending.
  std::string result;             // Of the last attempt, as in "status 200". It is safe to print.
  FLR_FIELDS(number, webhook, event, kind, note, time, state, attempts, next_attempt, result)
};

// Lists a webhook's deliveries, newest first. Only the last 200 that have ended are kept.
struct ListDeliveries {
  static constexpr std::string_view kName = "flr.listDeliveries";
  static constexpr Need kNeed = Need::kAdmin;
  static constexpr bool kOnlyReads = true;
  std::uint64_t webhook = 0;
  std::uint64_t offset = 0;
  std::uint64_t limit = 0;
  FLR_FIELDS(webhook, offset, limit)

  struct Reply {
    std::vector<Delivery> items;
    std::uint64_t total = 0;
    FLR_FIELDS(items, total)
  };
};

// Sends an event again, as a new delivery. One that is still pending only skips its pause.
struct Redeliver {
  static constexpr std::string_view kName = "flr.redeliver";
  static constexpr Need kNeed = Need::kAdmin;
  std::uint64_t delivery = 0;
  FLR_FIELDS(delivery)
  using Reply = Delivery;
};

}  // namespace flr::api
