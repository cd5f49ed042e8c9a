// A real client and server on loopback, without FLR.
#include <gtest/gtest.h>

#include <latch>

#include <atomic>
#include "lib/nymph/client.h"
#include "lib/nymph/errors.h"
#include "lib/nymph/server.h"

namespace nymph {
namespace {

class NymphServer : public testing::Test {
 protected:
  void start(const ServerOptions& options = {}) {
    Registry methods;
    methods.add({"echo", {Type::kString}, Type::kString},
                [](Peer&, Array& arguments) { return arguments[0]; });
    methods.add({"typeOf", {Type::kAny}, Type::kString},
                [](Peer&, Array& arguments) { return type_name(arguments[0].type()); });
    methods.add({"deny", {}, Type::kBool},
                [](Peer&, Array&) -> Value { throw Exception(401, "Denied"); });
    methods.add({"notify", {}, Type::kBool}, [](Peer& peer, Array&) {
      peer.send_callback("unheard", {});
      peer.send_callback("onEvent", {"hello", 7U});
      return true;
    });
    methods.add({"block", {}, Type::kBool}, [this](Peer&, Array&) {
      is_blocked_ = true;
      is_blocked_.notify_all();
      gate_.wait();
      return true;
    });
    methods.add({"trust", {}, Type::kBool}, [](Peer& peer, Array&) {
      peer.trust();
      return true;
    });
    std::vector<Socket> listeners;
    listeners.push_back(Socket::listen({}));
    address_.port = listeners[0].local_port();
    server_.emplace(std::move(methods), std::move(listeners), options);
  }

  void TearDown() override { open_gate(); }

  void open_gate() {
    if (!gate_.try_wait()) {
      gate_.count_down();
    }
  }

  static std::uint32_t code_of(const std::function<void()>& call) {
    try {
      call();
    } catch (const Exception& error) {
      return error.code();
    }
    return 0;
  }

  std::atomic<bool> is_blocked_ = false;
  std::latch gate_{1};
  Address address_;
  std::optional<Server> server_;
};

TEST_F(NymphServer, ListsItsMethodsOnConnect) {
  start();
  const MethodTable table = Client(address_).methods();
  ASSERT_EQ(table.size(), 7);
  EXPECT_EQ(table[0].name, "nymphsync");
  EXPECT_EQ(table[1], (Signature{"echo", {Type::kString}, Type::kString}));
}

TEST_F(NymphServer, ChecksArgumentsAndCarriesExceptions) {
  start();
  Client client(address_);
  EXPECT_EQ(code_of([&] { client.call("echo", {1}); }), kBadArguments);
  EXPECT_EQ(code_of([&] { client.call("echo", {}); }), kBadArguments);
  EXPECT_EQ(code_of([&] { client.call("absent", {}); }), kUnknownMethod);
  EXPECT_EQ(code_of([&] { client.call("deny", {}); }), 401);
  EXPECT_EQ(client.call("typeOf", {1.5}), Value("f64"));
}

TEST_F(NymphServer, SendsCallbacks) {
  start();
  Client client(address_);
  Array heard;
  client.on_callback("onEvent", [&](const Array& arguments) { heard = arguments; });
  client.call("notify", {});
  EXPECT_EQ(heard, (Array{"hello", 7U}));
}

TEST_F(NymphServer, PipelinesMoreThanTheSocketsHold) {
  start();
  Client client(address_);
  const auto text = [](std::size_t i) { return std::string(100'000 + i, 'x'); };
  std::vector<Client::Ticket> tickets;
  for (std::size_t i = 0; i < 400; ++i) {
    tickets.push_back(client.send("echo", {text(i)}));
  }
  for (std::size_t i = tickets.size(); i-- > 0;) {
    ASSERT_EQ(client.receive(tickets[i]), Value(text(i)));
  }
}

TEST_F(NymphServer, SlowCallsDoNotHoldUpAnotherConnection) {
  start();
  Client slow(address_);
  Client::Ticket last = 0;
  for (int i = 0; i < 100; ++i) {
    last = slow.send("block", {});
  }
  EXPECT_EQ(Client(address_).call("echo", {"quick"}), Value("quick"));
  open_gate();
  EXPECT_EQ(slow.receive(last), Value(true));
}

TEST_F(NymphServer, RefusesCallsPastItsQueue) {
  start({.dispatcher = {.workers = 1, .queue_length = 2}});
  Client client(address_);
  Client::Ticket last = client.send("block", {});
  is_blocked_.wait(false);
  for (int i = 0; i < 10; ++i) {
    last = client.send("block", {});
  }
  EXPECT_EQ(code_of([&] { client.receive(last); }), kBusy);
}

TEST_F(NymphServer, TheLongestSilentStrangerMakesRoom) {
  start({.untrusted_connections = 2});
  Client known(address_);
  known.call("trust", {});
  Client first(address_);
  Client second(address_);
  Client third(address_);
  EXPECT_THROW(first.call("echo", {"x"}), NetworkError);
  for (Client* client : {&known, &second, &third}) {
    EXPECT_EQ(client->call("echo", {"x"}), Value("x"));
  }
}

TEST_F(NymphServer, RefusesConnectionsPastItsLimit) {
  start({.connections = 1});
  Client known(address_);
  known.call("trust", {});
  EXPECT_EQ(code_of([&] { const Client newcomer(address_); }), kBusy);
  EXPECT_EQ(known.call("echo", {"x"}), Value("x"));
}

TEST_F(NymphServer, ATimeOutGivesUpOnlyThatCall) {
  start();
  Client client(address_, {.timeout = std::chrono::seconds(1)});
  EXPECT_THROW(client.call("block", {}), Timeout);
  open_gate();
  EXPECT_EQ(client.call("echo", {"after"}), Value("after"));
}

TEST_F(NymphServer, RefusesWhatIsTooLargeOrTooDeep) {
  start({.untrusted_limits = {.frame_bytes = 1000, .depth = 2, .values = 50}});
  Client client(address_);
  const auto wrap = [](const Value& inner) { return Array(1, inner); };
  EXPECT_EQ(client.call("typeOf", wrap(wrap(wrap(1)))), Value("array"));
  EXPECT_EQ(code_of([&] { client.call("typeOf", wrap(wrap(wrap(wrap(1))))); }), kBadArguments);
  EXPECT_EQ(code_of([&] { client.call("typeOf", wrap(Array(50, true))); }), kBadArguments);
  EXPECT_EQ(code_of([&] { client.call("echo", {std::string(5 << 20, 'x')}); }), kTooLarge);
}

}  // namespace
}  // namespace nymph
