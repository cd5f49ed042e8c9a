// One connection to an MQTT broker. Every failure throws kUnavailable, and the object must then be
// discarded.
// Threads: one at a time. It has no thread of its own, so data moves only during its calls.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "flr-server/events/broker_settings.h"

struct mosquitto;

namespace flr::server {

struct BrokerMessage {
  std::string topic;
  std::string payload;
  std::string refusal;  // Why the broker last refused it.
};

class Broker {
 public:
  // Connects, and returns once the broker has accepted the connection. A request on `stop` makes
  // any waiting throw.
  Broker(const BrokerSettings& settings, std::stop_token stop);

  // False if the broker lacks MQTT 5, so that 3.1.1 is used. It cannot report refused messages
  // then.
  [[nodiscard]] bool speaks_mqtt5() const { return speaks_mqtt5_; }

  // Publishes with QoS 1. Waits until the broker has answered every message, and returns those that
  // it refused.
  std::vector<BrokerMessage> publish(std::vector<BrokerMessage> messages);
  // Sends and receives what is pending, waiting at most `wait`. Call it about once a second, to
  // keep the connection alive.
  void handle_network(std::chrono::milliseconds wait = {});

 private:
  void connect(const BrokerSettings& settings);
  void configure(const BrokerSettings& settings);
  void record_publish_result(int id, int reason);
  void wait_until(const std::function<bool()>& is_done);
  void check(int status) const;

  const std::stop_token stop_;
  bool speaks_mqtt5_ = true;
  // The broker's answer to CONNECT: 0 if it accepted, and -1 until it has answered.
  int connect_result_ = -1;
  std::map<int, BrokerMessage> unanswered_;  // By libmosquitto's message id.
  std::vector<BrokerMessage> refused_;
  // The first error that libmosquitto logged, which says more than its status codes.
  std::string first_library_error_;
  std::unique_ptr<mosquitto, void (*)(mosquitto*)> client_;
};

}  // namespace flr::server
