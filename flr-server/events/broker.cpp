#include "flr-server/events/broker.h"

#include <mosquitto.h>
#include <mqtt_protocol.h>
#include <poll.h>

#include <utility>

#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

// MQTT 5's reason codes below this one are kinds of success.
constexpr int kFirstFailure = MQTT_RC_UNSPECIFIED;

const char* path_or_null(const std::filesystem::path& path) {
  return path.empty() ? nullptr : path.c_str();
}

Error broker_error(std::string_view cause) {
  return {Code::kUnavailable, "cannot publish to the MQTT broker", printable(cause)};
}

}  // namespace

Broker::Broker(const BrokerSettings& settings, std::stop_token stop)
    : stop_(std::move(stop)), client_(nullptr, mosquitto_destroy) {
  [[maybe_unused]] static const int started = mosquitto_lib_init();
  try {
    connect(settings);
  } catch (const Error&) {
    if (connect_result_ != MQTT_RC_UNSUPPORTED_PROTOCOL_VERSION &&
        connect_result_ != CONNACK_REFUSED_PROTOCOL_VERSION) {
      throw;
    }
    speaks_mqtt5_ = false;
    connect(settings);
  }
}

void Broker::connect(const BrokerSettings& settings) {
  constexpr int kKeepAliveSeconds = 30;
  connect_result_ = -1;
  first_library_error_.clear();
  client_.reset(mosquitto_new(nullptr, true, this));
  if (!client_) {
    throw std::bad_alloc();
  }
  configure(settings);
  const int usual_port = settings.uses_tls ? 8883 : 1883;
  check(mosquitto_connect_async(client_.get(), settings.host.c_str(),
                                settings.port != 0 ? settings.port : usual_port,
                                kKeepAliveSeconds));
  wait_until([this] { return connect_result_ == 0; });
}

void Broker::configure(const BrokerSettings& settings) {
  mosquitto* client = client_.get();
  mosquitto_int_option(client, MOSQ_OPT_TCP_NODELAY, 1);
  mosquitto_int_option(client, MOSQ_OPT_PROTOCOL_VERSION,
                       speaks_mqtt5_ ? MQTT_PROTOCOL_V5 : MQTT_PROTOCOL_V311);
  mosquitto_connect_callback_set(client, [](mosquitto*, void* self, int answer) {
    static_cast<Broker*>(self)->connect_result_ = answer;
  });
  mosquitto_publish_v5_callback_set(
      client, [](mosquitto*, void* self, int id, int reason, const mosquitto_property*) {
        static_cast<Broker*>(self)->record_publish_result(id, reason);
      });
  mosquitto_log_callback_set(client, [](mosquitto*, void* self, int level, const char* text) {
    std::string& first_error = static_cast<Broker*>(self)->first_library_error_;
    if (level == MOSQ_LOG_ERR && first_error.empty()) {
      first_error = text;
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

std::vector<BrokerMessage> Broker::publish(std::vector<BrokerMessage> messages) {
  for (BrokerMessage& message : messages) {
    int id = 0;
    const int status = mosquitto_publish(client_.get(), &id, message.topic.c_str(),
                                         static_cast<int>(message.payload.size()),
                                         message.payload.data(), 1, false);
    // The library knows the broker's limit, and refuses in its stead.
    if (status == MOSQ_ERR_OVERSIZE_PACKET) {
      message.refusal = mosquitto_reason_string(MQTT_RC_PACKET_TOO_LARGE);
      refused_.push_back(std::move(message));
    } else {
      check(status);
      unanswered_.emplace(id, std::move(message));
    }
  }
  wait_until([this] { return unanswered_.empty(); });
  return std::exchange(refused_, {});
}

void Broker::record_publish_result(int id, int reason) {
  auto answered = unanswered_.extract(id);
  if (answered && reason >= kFirstFailure) {
    answered.mapped().refusal = mosquitto_reason_string(reason);
    refused_.push_back(std::move(answered.mapped()));
  }
}

// mosquitto_loop() uses select(), which fails on the high descriptors of a busy server.
void Broker::handle_network(std::chrono::milliseconds wait) {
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
    handle_network(std::chrono::milliseconds(50));
  }
}

void Broker::check(int status) const {
  if (connect_result_ > 0) {
    throw broker_error(connect_result_ >= kFirstFailure
                           ? mosquitto_reason_string(connect_result_)
                           : mosquitto_connack_string(connect_result_));
  }
  if (status != MOSQ_ERR_SUCCESS) {
    throw broker_error(first_library_error_.empty() ? mosquitto_strerror(status)
                                                    : first_library_error_);
  }
}

}  // namespace flr::server
