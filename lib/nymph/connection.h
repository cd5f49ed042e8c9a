// The server's end of one connection. Internal to server.cpp, which alone pays for Asio's headers.
//
// Memory is bounded both ways: reading stops while many calls are waiting, and calls stop
// starting while many reply bytes are unsent.
// Threads: the event loop, except where a member says otherwise.
#pragma once

#include <poll.h>
#include <sys/socket.h>

#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <atomic>
#include <deque>

#include "lib/nymph/frame_reader.h"
#include "lib/nymph/server.h"
#include "lib/nymph/stream.h"

namespace nymph {

// Calls back on the event loop when a socket is ready. The socket stays its owner's.
class Watch {
 public:
  Watch(asio::io_context& loop, const Socket& socket) : descriptor_(loop, socket.descriptor()) {}
  ~Watch() { descriptor_.release(); }

  template <typename Then>
  void when(short event, Then then) {
    using Descriptor = asio::posix::stream_descriptor;
    descriptor_.async_wait(event == POLLIN ? Descriptor::wait_read : Descriptor::wait_write,
                           [then = std::move(then)](const asio::error_code& error) {
                             if (!error) {
                               then();
                             }
                           });
  }

  void cancel() { descriptor_.cancel(); }

 private:
  asio::posix::stream_descriptor descriptor_;
};

struct ConnectionContext {
  asio::io_context& loop;
  const Registry& methods;
  Dispatcher& dispatcher;
  const ServerOptions& options;
};

class Connection final : public Peer {
 public:
  using Clock = std::chrono::steady_clock;

  Connection(const ConnectionContext& context, Socket socket)
      : context_(context),
        name_(socket.peer_name()),
        stream_(std::move(socket), context.options.tls),
        watch_(context.loop, stream_.socket()) {}

  const std::string& name() const override { return name_; }
  void trust() override { trusted_ = true; }

  void send_callback(const std::string& name, Array arguments) override {
    enqueue(encode({.flags = kCallbackFlag,
                    .message_id = ++last_callback_id_,
                    .arguments = std::move(arguments),
                    .text = name}));
  }

  // Reads and dispatches until the socket is dry or enough calls are waiting.
  void read() {
    try {
      reading_ = false;
      while (!closed_ && !input_ended_ && dispatch_frames()) {
        const Stream::Progress progress = stream_.read(reader_.space());
        input_ended_ = progress.ended();
        if (progress.wait_for != 0) {
          reading_ = true;
          watch_.when(progress.wait_for, [self = shared()] { self->read(); });
          return;
        }
        reader_.filled(progress.bytes);
        last_progress_ = Clock::now();
        if (discarding_) {
          reader_ = {};
        }
      }
    } catch (const std::exception&) {
      close();
    }
  }

  // Writes queued frames until the socket is full.
  void write() {
    try {
      writing_ = false;
      while (!closed_ && take_output()) {
        const Stream::Progress progress = stream_.write(std::string_view(output_).substr(sent_));
        if (progress.wait_for != 0) {
          writing_ = true;
          watch_.when(progress.wait_for, [self = shared()] { self->write(); });
          break;
        }
        sent_ += progress.bytes;
        last_progress_ = Clock::now();
      }
    } catch (const std::exception&) {
      close();
    }
    if (!reading_) {
      read();
    }
  }

  void close_if_stalled(Clock::time_point now) {
    const bool waits_for_client = writing_ || discarding_ || (reading_ && reader_.in_mid_frame());
    if (waits_for_client && now - last_progress_ > context_.options.timeout) {
      close();
    }
  }

  [[nodiscard]] bool is_closed() const { return closed_; }
  // Programs on this machine's Unix socket never have to make room for strangers.
  [[nodiscard]] bool is_stranger() const { return !trusted_ && name_ != kLocalPeer; }
  [[nodiscard]] bool has_calls() const { return waiting_calls_ > 0; }
  [[nodiscard]] Clock::time_point last_progress() const { return last_progress_; }

  // Answers every call with kBusy.
  void turn_away() { turned_away_ = true; }

  void close() {
    closed_ = true;
    shutdown(stream_.socket().descriptor(), SHUT_RDWR);
    watch_.cancel();
    const FrameReader freed = std::exchange(reader_, {});
    context_.dispatcher.cancel(lane_);
  }

 private:
  static constexpr std::size_t kMostWaitingBytes = 8 << 20;
  static constexpr std::size_t kPausingUnsentBytes = 4 << 20;
  static constexpr std::size_t kSmallFrameBytes = 64 << 10;

  std::shared_ptr<Connection> shared() {
    return std::static_pointer_cast<Connection>(shared_from_this());
  }

  [[nodiscard]] const Limits& limits() const {
    return trusted_ ? context_.options.limits : context_.options.untrusted_limits;
  }

  [[nodiscard]] bool is_allowed() const {
    const Plain plain = context_.options.plain;
    return stream_.is_encrypted() || name_ == kLocalPeer || plain == Plain::kAnyone ||
           (plain == Plain::kLoopback && is_loopback(name_));
  }

  // Hands over the complete frames. Returns whether there is room for more.
  bool dispatch_frames() {
    try {
      while (waiting_calls_ < limits().calls && waiting_bytes_ < kMostWaitingBytes && !backed_up_) {
        std::optional<std::string> frame = reader_.next(limits().frame_bytes);
        if (!frame) {
          return true;
        }
        dispatch(std::move(*frame));
      }
      return false;
    } catch (const FrameTooLarge& error) {
      // Closing now would reset the connection and lose the answer, so drop input until the
      // client hangs up or stalls.
      const Exception refusal(kTooLarge, error.what());
      enqueue(encode_exception(error.method_id, error.message_id, refusal));
      discarding_ = true;
      reader_ = {};
      return true;
    }
  }

  void dispatch(std::string frame) {
    const Message header = decode_header(frame);
    const std::size_t size = frame.size();
    ++waiting_calls_;
    waiting_bytes_ += size;
    auto run = [self = shared(), frame = std::move(frame), size]() mutable {
      self->finish(size, self->context_.methods.answer(*self, std::move(frame), self->limits()));
    };
    if (!is_allowed()) {
      // A client's first call holds no secret, and it gets no further.
      const Exception refusal(kNeedsTls, "this server takes only TLS connections from there");
      finish(size, encode_exception(header.method_id, header.message_id, refusal));
    } else if (turned_away_) {
      const Exception refusal(kBusy, "the server has as many connections as it takes");
      finish(size, encode_exception(header.method_id, header.message_id, refusal));
    } else if (!context_.dispatcher.submit(lane_, std::move(run))) {
      const Exception refusal(kBusy, "the server's queue of calls is full");
      finish(size, encode_exception(header.method_id, header.message_id, refusal));
    }
  }

  // Any thread.
  void finish(std::size_t call_size, std::string answer) {
    --waiting_calls_;
    waiting_bytes_ -= call_size;
    enqueue(std::move(answer));
  }

  // Any thread.
  void enqueue(std::string frame) {
    const std::lock_guard lock(outbox_mutex_);
    // Replies stop by themselves when the lane pauses; only callbacks can get this far.
    const ServerOptions& options = context_.options;
    if (unsent_bytes_ > options.limits.frame_bytes * (options.dispatcher.workers_per_lane + 1)) {
      asio::post(context_.loop, [self = shared()] { self->close(); });
      return;
    }
    unsent_bytes_ += frame.size();
    // Small frames share a buffer, and so a system call.
    if (!outbox_.empty() && outbox_.back().size() + frame.size() < kSmallFrameBytes) {
      outbox_.back() += frame;
    } else {
      outbox_.push_back(std::move(frame));
    }
    update_pause();
    if (!std::exchange(write_planned_, true)) {
      asio::post(context_.loop, [self = shared()] { self->write(); });
    }
  }

  // Makes `output_` hold something to send. False if there is nothing.
  bool take_output() {
    if (sent_ < output_.size()) {
      return true;
    }
    const std::lock_guard lock(outbox_mutex_);
    unsent_bytes_ -= std::exchange(sent_, 0);
    std::string().swap(output_);
    update_pause();
    write_planned_ = !outbox_.empty();
    if (write_planned_) {
      output_ = std::move(outbox_.front());
      outbox_.pop_front();
      last_progress_ = Clock::now();
    }
    return write_planned_;
  }

  // Needs `outbox_mutex_`.
  void update_pause() {
    const bool backed_up = unsent_bytes_ > kPausingUnsentBytes;
    if (backed_up_.exchange(backed_up) != backed_up) {
      context_.dispatcher.set_paused(lane_, backed_up);
    }
  }

  const ConnectionContext context_;
  const std::string name_;
  const std::shared_ptr<Dispatcher::Lane> lane_ = std::make_shared<Dispatcher::Lane>();
  Stream stream_;
  Watch watch_;
  FrameReader reader_;
  std::string output_;
  std::size_t sent_ = 0;
  Clock::time_point last_progress_ = Clock::now();
  bool reading_ = false;  // A wait for input is armed.
  bool writing_ = false;  // A wait for room is armed.
  bool input_ended_ = false;
  bool discarding_ = false;
  bool turned_away_ = false;
  bool closed_ = false;

  std::atomic<bool> trusted_ = false;
  std::atomic<bool> backed_up_ = false;
  std::atomic<std::size_t> waiting_calls_ = 0;
  std::atomic<std::size_t> waiting_bytes_ = 0;
  std::atomic<std::uint64_t> last_callback_id_ = 0;

  std::mutex outbox_mutex_;  // Guards the three below.
  std::deque<std::string> outbox_;
  std::size_t unsent_bytes_ = 0;
  bool write_planned_ = false;
};

}  // namespace nymph
