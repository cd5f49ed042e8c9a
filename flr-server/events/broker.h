// One connection to an MQTT broker. Every failure throws kUnavailable, and ends its use.
// Threads: one at a time. It has no thread of its own, and works only while it is called.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

struct mosquitto;

namespace flr::server {

// [MQTT] in config.ini.
struct BrokerSettings {
  std::string host = "127.0.0.1";
  std::uint16_t port = 0;  // 0 for the usual: 1883, or 8883 with TLS.
  std::string topic = "flr";
  std::string user;
  std::string password;
  bool uses_tls = false;
  std::filesystem::path ca;  // Empty for the system's authorities.
  std::filesystem::path certificate;
  std::filesystem::path key;
};

struct BrokerMessage {
  std::string topic;
  std::string payload;
  std::string refusal;  // Why the broker last refused it.
};

class Broker {
 public:
  // Returns once the broker has accepted us. `stop` ends any waiting, as a failure.
  Broker(const BrokerSettings& settings, std::stop_token stop);

  // MQTT 5, unless the broker says that it lacks that. Under 3.1.1 it cannot report a refusal.
  [[nodiscard]] bool speaks_mqtt5() const { return speaks_mqtt5_; }

  // With QoS 1. Waits until the broker has answered each, and returns those that it refused.
  std::vector<BrokerMessage> publish(std::vector<BrokerMessage> messages);
  // Call this every second or so, to keep the connection alive.
  void handle_network(std::chrono::milliseconds wait = {});

 private:
  void connect(const BrokerSettings& settings);
  void configure(const BrokerSettings& settings);
  void record_publish_result(int id, int reason);
  void wait_until(const std::function<bool()>& is_done);
  void check(int status) const;

  const std::stop_token stop_;
  bool speaks_mqtt5_ = true;
  int connect_result_ = -1;                  // To our CONNECT.
  std::map<int, BrokerMessage> unanswered_;  // By the library's id.
  std::vector<BrokerMessage> refused_;
  std::string first_library_error_;  // The library's first, which says more than its status.
  std::unique_ptr<mosquitto, void (*)(mosquitto*)> client_;
};

}  // namespace flr::server
