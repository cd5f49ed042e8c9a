// Publishes every collection's events to an MQTT broker, as JSON, from a thread of its own.
//
// It notes in a file how far the broker has acknowledged each collection, and goes on from there
// after any failure or restart. So an event may arrive twice, but is never missed.
#pragma once

#include <map>
#include <thread>

#include "flr-server/events/broker.h"
#include "flr-server/service/site.h"

namespace flr::server {

class Publisher {
 public:
  // Without that file, it starts with what happens from now on.
  Publisher(Site& site, BrokerSettings settings, std::filesystem::path progress_file);

 private:
  void run(const std::stop_token& stop);
  // Returns whether more is to come without the bell ringing.
  bool publish_news(Broker& broker, const std::string& collection);
  void save_progress() const;

  Site& site_;
  const BrokerSettings settings_;
  const std::filesystem::path progress_file_;
  std::map<std::string, std::uint64_t, std::less<>> published_;  // By collection.
  std::jthread thread_;
};

}  // namespace flr::server
