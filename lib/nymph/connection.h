// The server's end of one connection. Internal to lib/nymph.
//
// Memory is bounded in both directions. Reading stops while many calls are waiting, and no more
// calls start while many bytes of replies are unsent.
// Threads: any. The thread that has an event or a reply does the reading and writing, and never
// blocks on the socket.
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

// The parts of the server that all connections share. They outlive every connection.
struct ConnectionContext {
  const Poller& poller;
  const Registry& methods;
  Dispatcher& dispatcher;
  const ServerOptions& options;
};

class Connection final : public Peer {
 public:
  using Clock = std::chrono::steady_clock;

  // A connection that is turned away, because the server is full, answers every call with kBusy.
  Connection(const ConnectionContext& context, Socket socket, Poller::Tag tag, bool is_turned_away);

  const std::string& name() const override { return name_; }
  void trust() override { trusted_ = true; }
  void send_callback(const std::string& name, Array arguments) override;

  // Writes until the socket is full, and reads until it is empty or enough calls are waiting.
  // Afterwards the caller must call Dispatcher::work().
  void on_event();

  // Shuts the socket down. That causes one more event, at which the server forgets the connection.
  void close();
  // Closes the connection if it has waited for the client for longer than the server's timeout.
  void close_if_stalled(Clock::time_point now);

  [[nodiscard]] const Socket& socket() const { return stream_.socket(); }
  [[nodiscard]] bool is_closed() const { return closed_; }
  // Whether this counts against the limit on untrusted connections. Programs on the Unix socket do
  // not, and are closed to make room only when they are idle, like trusted ones.
  [[nodiscard]] bool is_stranger() const { return !trusted_ && name_ != kLocalPeer; }
  [[nodiscard]] bool has_calls() const { return waiting_calls_ > 0; }
  [[nodiscard]] Clock::time_point last_progress() const { return last_progress_; }

 private:
  [[nodiscard]] const Limits& limits() const;
  // Whether the server's rules about TLS allow calls on this connection.
  [[nodiscard]] bool is_allowed() const;
  // Queues the answer to a call that a worker has run.
  void finish(std::size_t call_size, std::string answer);

  // The caller of these must hold the mutex. read() and write() return what they are blocked on.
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

  std::mutex mutex_;  // Guards all members below.
  Stream stream_;
  FrameReader reader_;
  std::size_t waiting_bytes_ = 0;  // The total size of the calls that have no answer yet.
  // True until a read finds the socket empty. No event announces bytes that were left unread.
  bool may_have_input_ = true;
  bool input_ended_ = false;
  bool discarding_ = false;         // A frame was too large, so all further input is dropped.
  std::string output_;              // The frames that are being written.
  std::size_t sent_ = 0;            // How many bytes of `output_` have been written.
  std::deque<std::string> outbox_;  // The frames that follow `output_`.
  std::size_t unsent_bytes_ = 0;
  bool backed_up_ = false;  // So much is unsent that the lane is paused.
  bool watches_writable_ = false;
  std::uint64_t last_callback_id_ = 0;
};

}  // namespace nymph
