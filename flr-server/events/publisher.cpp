#include "flr-server/events/publisher.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-server/events/feed.h"
#include "flr-server/log.h"
#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/os/file.h"

namespace flr::server {

Publisher::Publisher(Site& site, BrokerSettings settings, std::filesystem::path progress_file)
    : site_(site), settings_(std::move(settings)), progress_file_(std::move(progress_file)) {
  const std::optional<std::string> saved = read_small_file(progress_file_);
  const std::string text = saved.value_or("");
  for (const std::string_view line : typed_lines(text)) {
    if (const auto words = split(line, ' '); words.size() == 2) {
      published_.emplace(words[0], parse_number(words[1]).value_or(0));
    }
  }

  // A collection that was restored from a backup has fewer events than were published.
  auto earlier = std::exchange(published_, {});
  for (const Collections::Entry& entry : site.collections.entries()) {
    const std::string& name = entry->name;
    std::uint64_t& published = published_[entry->file] = earlier[entry->file];
    try {
      const std::uint64_t newest = newest_event(site.collections.open(name));
      published = saved ? std::min(published, newest) : newest;
    } catch (const Error& error) {
      log_event(LogEvent::kCollectionUnreadable, {{"collection", name}, {"error", error.cause()}});
    }
  }
  save_progress();
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void Publisher::save_progress() const {
  std::string text;
  for (const auto& [name, number] : published_) {
    text += fmt::format("{} {}\n", name, number);
  }
  replace_file(progress_file_, text);
}

bool Publisher::publish_new_events(Broker& broker, const std::string& collection) {
  FeedPage page;
  try {
    page = read_feed(site_.collections.open(collection), site_.comments.of(collection),
                     published_[site_.collections.file_name(collection)]);
  } catch (const Error&) {
    // One unreadable collection must not silence the others. Its users are told of it.
    return false;
  }
  if (page.events.empty()) {
    return page.has_more;
  }
  Delivery delivery{.last_event = page.events.back().number};
  for (const api::Event& event : page.events) {
    delivery.messages.push_back(
        {fmt::format("{}/{}/{}", settings_.topic, collection, name_of(event.kind)),
         to_json(json_of(collection, event))});
  }
  return deliver(broker, collection, std::move(delivery)) && page.has_more;
}

bool Publisher::retry_refused(Broker& broker, const std::string& collection) {
  return refused_.at(collection).next_try <= std::chrono::steady_clock::now() &&
         deliver(broker, collection, std::move(refused_.extract(collection).mapped()));
}

bool Publisher::deliver(Broker& broker, const std::string& collection, Delivery delivery) {
  using std::chrono::seconds;
  delivery.messages = broker.publish(std::move(delivery.messages));
  if (delivery.messages.empty()) {
    published_[site_.collections.file_name(collection)] = delivery.last_event;
    save_progress();
    return true;
  }
  // Log only the first of a series of refusals.
  if (delivery.pause == seconds(0)) {
    const BrokerMessage& first = delivery.messages.front();
    log_event(LogEvent::kMqttRefused, {{"topic", first.topic}, {"error", first.refusal}});
  }
  delivery.pause = std::clamp(2 * delivery.pause, seconds(1), seconds(60));
  delivery.next_try = std::chrono::steady_clock::now() + delivery.pause;
  refused_[collection] = std::move(delivery);
  return false;
}

void Publisher::publish_until_stopped(Broker& broker, const std::stop_token& stop) {
  // A new connection may have other rights, and starts again from the saved progress.
  refused_.clear();
  std::uint64_t seen = 0;
  for (bool has_new_events = true; !stop.stop_requested(); broker.handle_network()) {
    bool has_more = false;
    for (const std::string& name : site_.collections.names()) {
      if (refused_.contains(name)) {
        has_more |= retry_refused(broker, name);
      } else if (has_new_events) {
        has_more |= publish_new_events(broker, name);
      }
    }
    const std::chrono::milliseconds pause(has_more ? 20 : 1000);
    has_new_events = site_.new_events.wait(seen, pause, stop) || has_more;
  }
}

void Publisher::run(const std::stop_token& stop) {
  using std::chrono::milliseconds;
  std::string last_failure;
  while (!stop.stop_requested()) {
    try {
      Broker broker(settings_, stop);
      log_event(LogEvent::kMqttConnected,
                {{"host", settings_.host}, {"version", broker.speaks_mqtt5() ? "5" : "3.1.1"}});
      last_failure.clear();
      publish_until_stopped(broker, stop);
    } catch (const std::exception& exception) {
      // Log a failure only when its cause changes.
      const std::string failure = as_error(exception).cause();
      if (!stop.stop_requested() && std::exchange(last_failure, failure) != failure) {
        log_event(LogEvent::kMqttFailed, {{"host", settings_.host}, {"error", failure}});
      }
      std::this_thread::sleep_for(milliseconds(500));
    }
  }
}

}  // namespace flr::server
