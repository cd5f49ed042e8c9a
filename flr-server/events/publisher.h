// Publishes every collection's events to an MQTT broker, as JSON, from a thread of its own.
//
// It notes in a file how far the broker has acknowledged each collection, and goes on from there
// after any failure or restart. So an event may arrive twice, but is never missed.
// An event that the broker refuses is offered again, and holds back its own collection meanwhile.
#pragma once

#include <map>
#include <thread>

#include "flr-server/events/broker.h"
#include "flr-server/service/site.h"

namespace flr::server {

class Publisher {
 public:
  // Starts the thread, which runs until this is destroyed. If `progress_file` does not exist, only
  // future events are published.
  Publisher(Site& site, BrokerSettings settings, std::filesystem::path progress_file);

 private:
  // The messages from one page of a collection's events that the broker has not accepted yet.
  struct Delivery {
    std::vector<BrokerMessage> messages;
    std::uint64_t last_event = 0;
    std::chrono::seconds pause{0};  // After the last refusal.
    std::chrono::steady_clock::time_point next_try;
  };

  void run(const std::stop_token& stop);
  void publish_until_stopped(Broker& broker, const std::stop_token& stop);
  // These two return true if the collection should be tried again soon, even without a
  // notification.
  bool publish_new_events(Broker& broker, const std::string& collection);
  bool retry_refused(Broker& broker, const std::string& collection);
  // Returns whether the broker accepted it all. Otherwise the rest is kept for another try.
  bool deliver(Broker& broker, const std::string& collection, Delivery delivery);
  void save_progress() const;

  Site& site_;
  const BrokerSettings settings_;
  const std::filesystem::path progress_file_;
  // The number of the last acknowledged event, by collection.
  std::map<std::string, std::uint64_t, std::less<>> published_;
  // What waits for another try, by collection. It is cleared for each new connection.
  std::map<std::string, Delivery> refused_;
  std::jthread thread_;
};

}  // namespace flr::server
