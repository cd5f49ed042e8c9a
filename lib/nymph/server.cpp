#include "lib/nymph/server.h"

#include <algorithm>
#include <thread>
#include <unordered_map>

#include "lib/nymph/connection.h"
#include "lib/nymph/errors.h"

namespace nymph {

class Server::Loop {
 public:
  Loop(Registry methods, std::vector<Socket> listeners, const ServerOptions& options)
      : options_(options),
        methods_(std::move(methods)),
        listeners_(std::move(listeners)),
        poller_(std::min(options.timeout / 2, std::chrono::milliseconds(1000))),
        dispatcher_(options.dispatcher, [this] { poller_.wake_one(); }) {
    for (const Socket& listener : listeners_) {
      poller_.watch(listener, kListeners);
    }
    // Start one more thread than may run calls, so that one is always free to read and write.
    while (threads_.size() <= options.dispatcher.workers) {
      threads_.emplace_back([this] { serve(); });
    }
  }

  ~Loop() {
    dispatcher_.stop();
    poller_.stop();
    threads_.clear();
    for (const auto& [tag, connection] : connections_) {
      connection->on_event();
      connection->close();
    }
  }

  Dispatcher::Load load() { return dispatcher_.load(); }

  void replace_tls(Tls tls) {
    const std::lock_guard lock(mutex_);
    options_.tls = std::move(tls);
  }

 private:
  static constexpr Poller::Tag kListeners = Poller::kFirstSocket;

  void serve() {
    for (Poller::Tag tag = 0; (tag = poller_.wait()) != Poller::kStop; dispatcher_.work()) {
      if (tag == Poller::kTick) {
        tick();
      } else if (tag == kListeners) {
        accept();
      } else if (const std::shared_ptr<Connection> connection = find(tag)) {
        connection->on_event();
        if (connection->is_closed()) {
          const std::lock_guard lock(mutex_);
          connections_.erase(tag);
        }
      }
    }
  }

  std::shared_ptr<Connection> find(Poller::Tag tag) {
    const std::lock_guard lock(mutex_);
    const auto found = connections_.find(tag);
    return found == connections_.end() ? nullptr : found->second;
  }

  void accept() {
    for (const Socket& listener : listeners_) {
      for (Socket socket; (socket = listener.accept()).is_open();) {
        admit(std::move(socket));
      }
    }
  }

  void admit(Socket socket) {
    const std::lock_guard lock(mutex_);
    const ConnectionContext context{poller_, methods_, dispatcher_, options_};
    const Poller::Tag tag = ++last_tag_;
    auto connection = std::make_shared<Connection>(context, std::move(socket), tag, !make_room());
    try {
      poller_.watch(connection->socket(), tag);
    } catch (const NetworkError&) {
      // The system cannot watch another socket, so this client is disconnected.
      return;
    }
    connections_.emplace(tag, std::move(connection));
  }

  // Closes another connection if a limit has been reached, as ServerOptions describes. Returns
  // whether a new connection can be served. The caller must hold the mutex.
  bool make_room() {
    if (connections_.size() < std::min(options_.connections, options_.untrusted_connections)) {
      return true;
    }
    std::size_t open = 0;
    std::size_t strangers = 0;
    Connection* least_needed = nullptr;
    const auto need = [](const Connection& connection) {
      return std::tuple(!connection.is_stranger(), connection.last_progress());
    };
    const auto idle_since = Connection::Clock::now() - options_.timeout;
    for (const auto& [tag, connection] : connections_) {
      if (connection->is_closed()) {
        continue;
      }
      ++open;
      strangers += connection->is_stranger() ? 1 : 0;
      const bool may_go = connection->is_stranger() ||
                          (!connection->has_calls() && connection->last_progress() < idle_since);
      if (may_go && (least_needed == nullptr || need(*connection) < need(*least_needed))) {
        least_needed = connection.get();
      }
    }
    if (least_needed != nullptr &&
        (open >= options_.connections || strangers >= options_.untrusted_connections)) {
      least_needed->close();
      --open;
    }
    return open < options_.connections;
  }

  void tick() {
    // A client that connected while the process had no descriptor to spare causes no new event.
    accept();
    std::unique_lock lock(mutex_);
    const auto connections = connections_;
    lock.unlock();
    for (const auto& [tag, connection] : connections) {
      connection->close_if_stalled(Connection::Clock::now());
    }
  }

  ServerOptions options_;  // Only its `tls` changes, and that needs the mutex.
  const Registry methods_;
  const std::vector<Socket> listeners_;
  const Poller poller_;
  Dispatcher dispatcher_;
  std::mutex mutex_;  // Guards `connections_` and `last_tag_`.
  std::unordered_map<Poller::Tag, std::shared_ptr<Connection>> connections_;
  Poller::Tag last_tag_ = kListeners;
  std::vector<std::jthread> threads_;
};

Server::Server(Registry methods, std::vector<Socket> listeners, const ServerOptions& options)
    : loop_(std::make_unique<Loop>(std::move(methods), std::move(listeners), options)) {}

Server::~Server() = default;

Dispatcher::Load Server::load() {
  return loop_->load();
}

void Server::replace_tls(Tls tls) {
  loop_->replace_tls(std::move(tls));
}

}  // namespace nymph
