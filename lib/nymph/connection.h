// The server's end of one connection. Internal.
//
// Memory is bounded both ways: reading stops while many calls are waiting, and calls stop
// starting while many reply bytes are unsent.
// Threads: any. Whichever has an event or a reply moves the bytes, and never waits for the socket.
#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>

#include "lib/nymph/frame_reader.h"
#include "lib/nymph/server.h"
#include "lib/nymph/stream.h"
#include "lib/os/poller.h"

namespace nymph {

using net::Poller;

struct ConnectionContext {
  const Poller& poller;
  const Registry& methods;
  Dispatcher& dispatcher;
  const ServerOptions& options;
};

class Connection final : public Peer {
 public:
  using Clock = std::chrono::steady_clock;

  // One that is turned away answers every call with kBusy.
  Connection(const ConnectionContext& context, Socket socket, Poller::Tag tag, bool is_turned_away);

  const std::string& name() const override { return name_; }
  void trust() override { trusted_ = true; }
  void send_callback(const std::string& name, Array arguments) override;

  // Writes until the socket is full, and reads until it is dry or enough calls are waiting. The
  // caller must then let the dispatcher work.
  void on_event();

  // Closing is an event too, at which the server forgets the connection.
  void close();
  void close_if_stalled(Clock::time_point now);

  [[nodiscard]] const Socket& socket() const { return stream_.socket(); }
  [[nodiscard]] bool is_closed() const { return closed_; }
  // Programs on this machine's Unix socket never have to make room for strangers.
  [[nodiscard]] bool is_stranger() const { return !trusted_ && name_ != kLocalPeer; }
  [[nodiscard]] bool has_calls() const { return waiting_calls_ > 0; }
  [[nodiscard]] Clock::time_point last_progress() const { return last_progress_; }

 private:
  [[nodiscard]] const Limits& limits() const;
  [[nodiscard]] bool is_allowed() const;
  void finish(std::size_t call_size, std::string answer);

  // All of these need the mutex.
  void move_bytes();
  WaitFor read();
  WaitFor write();
  bool dispatch_frames();
  void dispatch(std::string frame);
  void enqueue(std::string frame);
  void update_pause();
  void watch_writable(bool is_wanted);
  void shut_down();

  const ConnectionContext context_;
  const Poller::Tag tag_;
  const bool is_turned_away_;
  const std::string name_;
  const std::shared_ptr<Dispatcher::Lane> lane_ = std::make_shared<Dispatcher::Lane>();

  std::atomic<bool> trusted_ = false;
  std::atomic<bool> closed_ = false;
  std::atomic<std::size_t> waiting_calls_ = 0;
  std::atomic<Clock::time_point> last_progress_ = Clock::now();

  std::mutex mutex_;  // Guards all below.
  Stream stream_;
  FrameReader reader_;
  std::size_t waiting_bytes_ = 0;
  bool may_have_input_ = true;  // No event will tell of it.
  bool input_ended_ = false;
  bool discarding_ = false;
  std::string output_;  // The frames that are being written.
  std::size_t sent_ = 0;
  std::deque<std::string> outbox_;
  std::size_t unsent_bytes_ = 0;
  bool backed_up_ = false;
  bool watches_writable_ = false;
  std::uint64_t last_callback_id_ = 0;
};

}  // namespace nymph
