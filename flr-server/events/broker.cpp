#include "flr-server/events/broker.h"

#include <mosquitto.h>
#include <poll.h>

#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

const char* path_or_null(const std::filesystem::path& path) {
  return path.empty() ? nullptr : path.c_str();
}

Error broker_error(std::string_view cause) {
  return {Code::kUnavailable, "cannot publish to the MQTT broker", printable(cause)};
}

}  // namespace

Broker::Broker(const BrokerSettings& settings, std::stop_token stop)
    : stop_(std::move(stop)), client_(nullptr, mosquitto_destroy) {
  constexpr int kKeepAliveSeconds = 30;
  [[maybe_unused]] static const int started = mosquitto_lib_init();
  client_.reset(mosquitto_new(nullptr, true, this));
  if (!client_) {
    throw std::bad_alloc();
  }
  configure(settings);
  const int usual_port = settings.uses_tls ? 8883 : 1883;
  check(mosquitto_connect_async(client_.get(), settings.host.c_str(),
                                settings.port != 0 ? settings.port : usual_port,
                                kKeepAliveSeconds));
  wait_until([this] { return answer_ == 0; });
}

void Broker::configure(const BrokerSettings& settings) {
  mosquitto* client = client_.get();
  mosquitto_int_option(client, MOSQ_OPT_TCP_NODELAY, 1);
  mosquitto_connect_callback_set(client, [](mosquitto*, void* self, int answer) {
    static_cast<Broker*>(self)->answer_ = answer;
  });
  mosquitto_publish_callback_set(
      client, [](mosquitto*, void* self, int) { --static_cast<Broker*>(self)->unacknowledged_; });
  mosquitto_log_callback_set(client, [](mosquitto*, void* self, int level, const char* text) {
    std::string& complaint = static_cast<Broker*>(self)->complaint_;
    if (level == MOSQ_LOG_ERR && complaint.empty()) {
      complaint = text;
    }
  });
  if (!settings.user.empty()) {
    check(mosquitto_username_pw_set(client, settings.user.c_str(), settings.password.c_str()));
  }
  if (settings.uses_tls) {
    // Without a callback, OpenSSL would ask for a key's password on the terminal.
    const auto no_password = [](char*, int, int, void*) { return 0; };
    check(mosquitto_tls_set(
        client, path_or_null(settings.ca), settings.ca.empty() ? "/etc/ssl/certs" : nullptr,
        path_or_null(settings.certificate), path_or_null(settings.key), no_password));
  }
}

void Broker::publish(const std::string& topic, const std::string& payload) {
  ++unacknowledged_;
  check(mosquitto_publish(client_.get(), nullptr, topic.c_str(), static_cast<int>(payload.size()),
                          payload.data(), 1, false));
}

void Broker::flush() {
  wait_until([this] { return unacknowledged_ == 0; });
}

// mosquitto_loop() uses select(), which fails on the high descriptors of a busy server.
void Broker::tend(std::chrono::milliseconds wait) {
  mosquitto* client = client_.get();
  const short events = mosquitto_want_write(client) ? POLLIN | POLLOUT : POLLIN;
  pollfd socket{mosquitto_socket(client), events, 0};
  poll(&socket, 1, static_cast<int>(wait.count()));
  check(mosquitto_loop_read(client, 1));
  check(mosquitto_loop_write(client, 1));
  check(mosquitto_loop_misc(client));
  // During a TLS handshake, the library does not notice this.
  if ((socket.revents & (POLLERR | POLLHUP)) != 0) {
    throw broker_error("it refused or closed the connection");
  }
}

void Broker::wait_until(const std::function<bool()>& is_done) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  while (!is_done()) {
    if (stop_.stop_requested() || std::chrono::steady_clock::now() > deadline) {
      throw broker_error("it does not answer");
    }
    tend(std::chrono::milliseconds(50));
  }
}

void Broker::check(int status) const {
  if (answer_ > 0) {
    throw broker_error(mosquitto_connack_string(answer_));
  }
  if (status != MOSQ_ERR_SUCCESS) {
    throw broker_error(complaint_.empty() ? mosquitto_strerror(status) : complaint_);
  }
}

}  // namespace flr::server
