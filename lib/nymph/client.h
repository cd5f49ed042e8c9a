// One connection to a NymphRPC server.
//
// Threads: one at a time. The client has no thread of its own: it reads, and runs callbacks,
// while the caller waits in it. After a NetworkError or ProtocolError it is no longer usable,
// except that a Timeout while waiting for a reply gives up only that call.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "lib/nymph/frame_reader.h"
#include "lib/nymph/message.h"
#include "lib/nymph/method_table.h"
#include "lib/nymph/stream.h"

namespace nymph {

struct ClientOptions {
  // How long the server may stay silent while we wait for it.
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  Limits limits;
  std::optional<Tls> tls;  // From Tls::for_client().
};

class Client {
 public:
  using Ticket = std::uint64_t;
  using Callback = std::function<void(const Array& arguments)>;

  // Connects, and downloads the method table.
  explicit Client(const Address& address, const ClientOptions& options = {});

  // Throws Exception if the method is unknown, the arguments don't fit it, or it raised one.
  Value call(std::string_view method, Array arguments);

  // The two halves of call(), for pipelining. Tickets may be redeemed in any order, once each.
  // Calls that are in flight together may run in any order. While answers wait to be redeemed,
  // small calls gather, and leave together once the caller has to wait.
  Ticket send(std::string_view method, Array arguments);
  Value receive(Ticket ticket);

  // Callbacks without a handler are dropped. A handler must not use this client.
  void on_callback(const std::string& name, Callback handler);
  // Runs the callbacks that have arrived, waiting up to `timeout` for data if none has.
  void poll(std::chrono::milliseconds timeout);

  // False once the connection has failed or the server has closed it.
  bool is_usable();

  [[nodiscard]] const MethodTable& methods() const { return methods_; }

 private:
  struct Call {
    Type result;
    std::optional<Message> answer;
  };

  Ticket send(std::uint32_t method_id, Type result, Array arguments);
  void write_frame(std::string_view frame);
  void flush();
  void await(const Call& call);
  // Reads once, and handles the complete frames. Returns kNothing if there were bytes to read.
  WaitFor read_some();
  void handle(Message message);
  void wait(WaitFor state);

  ClientOptions options_;
  Stream stream_;
  FrameReader reader_;
  MethodTable methods_;
  std::map<Ticket, Call> calls_;
  std::map<std::string, Callback> callbacks_;
  Ticket last_ticket_ = 0;
  std::size_t answered_ = 0;  // Of `calls_`.
  std::string gathered_;
  bool answers_are_quick_ = false;
  bool broken_ = false;
};

}  // namespace nymph
