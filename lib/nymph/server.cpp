#include "lib/nymph/server.h"

#include <asio/steady_timer.hpp>
#include <list>
#include <thread>

#include "lib/nymph/connection.h"

namespace nymph {

class Server::Loop {
 public:
  Loop(Registry methods, std::vector<Socket> sockets, const ServerOptions& options)
      : options_(options), methods_(std::move(methods)), dispatcher_(options.dispatcher) {
    for (Socket& socket : sockets) {
      accept(listeners_.emplace_back(events_, std::move(socket)));
    }
    tick();
    thread_ = std::thread([this] { events_.run(); });
  }

  ~Loop() {
    // Running calls queue their replies first, so the loop writes those before it closes.
    dispatcher_.stop();
    asio::post(events_, [this] {
      for_each_connection([](Connection& connection) { connection.close(); });
      events_.stop();
    });
    thread_.join();
  }

 private:
  struct Listener {
    Listener(asio::io_context& events, Socket listening)
        : socket(std::move(listening)), watch(events, socket) {}

    Socket socket;
    Watch watch;
    bool waiting = false;
  };

  void accept(Listener& listener) {
    while (true) {
      Socket socket = listener.socket.accept();
      if (!socket.is_open()) {
        break;
      }
      admit(std::move(socket));
    }
    // When descriptors run out the socket stays ready, so waiting would spin. tick() retries.
    listener.waiting = errno != EMFILE && errno != ENFILE;
    if (listener.waiting) {
      listener.watch.when(POLLIN, [this, &listener] { accept(listener); });
    }
  }

  void admit(Socket socket) {
    const bool has_room = make_room();
    const ConnectionContext context{events_, methods_, dispatcher_, options_};
    const auto connection = std::make_shared<Connection>(context, std::move(socket));
    connections_.push_back(connection);
    if (!has_room) {
      connection->turn_away();
    }
    connection->read();
  }

  // As ServerOptions describes. Returns whether a newcomer can be served.
  bool make_room() {
    if (connections_.size() < std::min(options_.connections, options_.untrusted_connections)) {
      return true;
    }
    forget_closed();
    std::size_t open = 0;
    std::size_t strangers = 0;
    std::shared_ptr<Connection> least_needed;
    const auto need = [](const Connection& connection) {
      return std::tuple(!connection.is_stranger(), connection.last_progress());
    };
    const auto idle_since = Connection::Clock::now() - options_.timeout;
    for (const auto& known : connections_) {
      const auto connection = known.lock();
      if (!connection || connection->is_closed()) {
        continue;
      }
      ++open;
      strangers += connection->is_stranger() ? 1 : 0;
      const bool may_go = connection->is_stranger() ||
                          (!connection->has_calls() && connection->last_progress() < idle_since);
      if (may_go && (!least_needed || need(*connection) < need(*least_needed))) {
        least_needed = connection;
      }
    }
    if (least_needed &&
        (open >= options_.connections || strangers >= options_.untrusted_connections)) {
      least_needed->close();
      --open;
    }
    return open < options_.connections;
  }

  void forget_closed() {
    std::erase_if(connections_, [](const auto& connection) { return connection.expired(); });
  }

  void for_each_connection(const std::function<void(Connection&)>& action) {
    for (const auto& known : connections_) {
      if (const auto connection = known.lock()) {
        action(*connection);
      }
    }
  }

  void tick() {
    forget_closed();
    const auto now = Connection::Clock::now();
    for_each_connection([now](Connection& connection) { connection.close_if_stalled(now); });
    for (Listener& listener : listeners_) {
      if (!listener.waiting) {
        accept(listener);
      }
    }
    timer_.expires_after(std::min(options_.timeout / 2, std::chrono::milliseconds(1000)));
    timer_.async_wait([this](const asio::error_code& error) {
      if (!error) {
        tick();
      }
    });
  }

  const ServerOptions options_;
  const Registry methods_;
  Dispatcher dispatcher_;
  asio::io_context events_;
  asio::steady_timer timer_{events_};
  std::list<Listener> listeners_;
  // A connection lives as long as it waits on its socket or has a call under way.
  std::vector<std::weak_ptr<Connection>> connections_;
  std::thread thread_;
};

Server::Server(Registry methods, std::vector<Socket> listeners, const ServerOptions& options)
    : loop_(std::make_unique<Loop>(std::move(methods), std::move(listeners), options)) {}

Server::~Server() = default;

}  // namespace nymph
