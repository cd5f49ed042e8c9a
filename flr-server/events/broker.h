// One connection to an MQTT broker. Every failure throws kUnavailable, and ends its use.
// Threads: one at a time. It has no thread of its own, and works only while it is called.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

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

class Broker {
 public:
  // Returns once the broker has accepted us. `stop` ends any waiting, as a failure.
  Broker(const BrokerSettings& settings, std::stop_token stop);

  // With QoS 1.
  void publish(const std::string& topic, const std::string& payload);
  // Returns once the broker has acknowledged everything.
  void flush();
  // Call this every second or so, to keep the connection alive.
  void tend(std::chrono::milliseconds wait = {});

 private:
  void configure(const BrokerSettings& settings);
  void wait_until(const std::function<bool()>& is_done);
  void check(int status) const;

  const std::stop_token stop_;
  int answer_ = -1;  // To our CONNECT.
  std::size_t unacknowledged_ = 0;
  std::string complaint_;  // The library's first, which says more than its status.
  std::unique_ptr<mosquitto, void (*)(mosquitto*)> client_;
};

}  // namespace flr::server
