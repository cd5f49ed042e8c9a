#include "lib/nymph/connection.h"

#include <utility>

#include "lib/nymph/errors.h"

namespace nymph {
namespace {

// Reading pauses while the calls that wait for an answer are larger than this together.
constexpr std::size_t kMaxWaitingBytes = 8 << 20;
// No further call starts while more than this is waiting to be sent.
constexpr std::size_t kPausingUnsentBytes = 4 << 20;
// Frames below this size are joined, so that they share one system call.
constexpr std::size_t kSmallFrameBytes = 64 << 10;

}  // namespace

Connection::Connection(const ConnectionContext& context, Socket socket, Poller::Tag tag,
                       bool is_turned_away)
    : context_(context),
      tag_(tag),
      is_turned_away_(is_turned_away),
      name_(socket.peer_name()),
      stream_(std::move(socket), context.options.tls) {}

const Limits& Connection::limits() const {
  return trusted_ ? context_.options.limits : context_.options.untrusted_limits;
}

bool Connection::is_allowed() const {
  const Plain plain = context_.options.plain;
  return stream_.is_encrypted() || name_ == kLocalPeer || plain == Plain::kAnyone ||
         (plain == Plain::kLoopback && is_loopback(name_));
}

void Connection::send_callback(const std::string& name, Array arguments) {
  const std::lock_guard lock(mutex_);
  enqueue(encode({.flags = kCallbackFlag,
                  .message_id = ++last_callback_id_,
                  .arguments = std::move(arguments),
                  .text = name}));
  watch_writable(true);
}

void Connection::on_event() {
  const std::lock_guard lock(mutex_);
  may_have_input_ = true;
  move_bytes();
}

void Connection::finish(std::size_t call_size, std::string answer) {
  const std::lock_guard lock(mutex_);
  --waiting_calls_;
  waiting_bytes_ -= call_size;
  const bool is_small = answer.size() < kSmallFrameBytes;
  enqueue(std::move(answer));
  // If more replies will follow, leave a small one for the next writable event, so that they can
  // share one system call.
  if (is_small && waiting_calls_ > 0) {
    watch_writable(true);
  } else {
    move_bytes();
  }
}

void Connection::move_bytes() {
  try {
    // Write first, since that may end a pause and allow more reading. Reading may in turn queue
    // refusals, which a writable event will send.
    WaitFor wait_for = write();
    const WaitFor reading_waits_for = read();
    if (wait_for == WaitFor::kNothing && !outbox_.empty()) {
      wait_for = WaitFor::kWritable;
      watches_writable_ = false;
    }
    watch_writable(wait_for == WaitFor::kWritable || reading_waits_for == WaitFor::kWritable);
    if (input_ended_ && waiting_calls_ == 0 && unsent_bytes_ == 0) {
      shut_down();
    }
  } catch (const std::exception&) {
    shut_down();
  }
}

WaitFor Connection::read() {
  bool seems_empty = false;
  while (!closed_ && !input_ended_ && dispatch_frames() && may_have_input_) {
    // After a short read, the socket is probably empty. The extra read that would prove it can wait
    // until a call has been answered.
    if (seems_empty && waiting_calls_ > 0) {
      break;
    }
    const std::span<char> space = reader_.space();
    const Progress progress = stream_.read(space);
    input_ended_ = progress.ended();
    if (progress.would_block()) {
      may_have_input_ = progress.wait_for != WaitFor::kReadable;
      return progress.wait_for;
    }
    seems_empty = progress.bytes < space.size() && !stream_.is_encrypted();
    reader_.filled(progress.bytes);
    last_progress_ = Clock::now();
    if (discarding_) {
      reader_ = {};
    }
  }
  return WaitFor::kNothing;
}

WaitFor Connection::write() {
  while (!closed_ && unsent_bytes_ > 0) {
    if (output_.empty()) {
      output_ = std::move(outbox_.front());
      outbox_.pop_front();
      last_progress_ = Clock::now();
    }
    // Read the clock before writing, so that this time is never later than the client's next
    // action.
    const Clock::time_point now = Clock::now();
    const Progress progress = stream_.write(std::string_view(output_).substr(sent_));
    if (progress.would_block()) {
      return progress.wait_for;
    }
    sent_ += progress.bytes;
    last_progress_ = now;
    if (sent_ == output_.size()) {
      unsent_bytes_ -= std::exchange(sent_, 0);
      std::string().swap(output_);
      update_pause();
    }
  }
  return WaitFor::kNothing;
}

// Submits the complete frames to the dispatcher. Returns whether there is room for more calls.
bool Connection::dispatch_frames() {
  try {
    while (waiting_calls_ < limits().calls && waiting_bytes_ < kMaxWaitingBytes && !backed_up_) {
      std::optional<std::string> frame = reader_.next(limits().frame_bytes);
      if (!frame) {
        return true;
      }
      dispatch(std::move(*frame));
    }
    return false;
  } catch (const FrameTooLarge& error) {
    // Closing now would reset the connection, and the client would lose this answer. So discard its
    // input until it hangs up or stalls.
    enqueue(
        encode_exception(error.method_id, error.message_id, Exception(kTooLarge, error.what())));
    discarding_ = true;
    reader_ = {};
    return true;
  }
}

void Connection::dispatch(std::string frame) {
  const Message header = decode_header(frame);
  const auto refuse = [&](std::uint32_t code, const char* text) {
    enqueue(encode_exception(header.method_id, header.message_id, Exception(code, text)));
  };
  const std::size_t size = frame.size();
  auto run = [self = std::static_pointer_cast<Connection>(shared_from_this()),
              frame = std::move(frame), size]() mutable {
    self->finish(size, self->context_.methods.answer(*self, std::move(frame), self->limits()));
  };
  if (!is_allowed()) {
    // No secret has been sent in the clear: a client's first call only asks for the method table.
    refuse(kNeedsTls, "this server takes only TLS connections from there");
  } else if (is_turned_away_) {
    refuse(kBusy, "the server has as many connections as it takes");
  } else if (!context_.dispatcher.submit(lane_, std::move(run))) {
    refuse(kBusy, "the server's queue of calls is full");
  } else {
    ++waiting_calls_;
    waiting_bytes_ += size;
  }
}

void Connection::enqueue(std::string frame) {
  if (closed_) {
    return;
  }
  // Replies cannot pile up this far, because a paused lane starts no calls. Only callbacks can,
  // when the client does not read them.
  const ServerOptions& options = context_.options;
  if (unsent_bytes_ > options.limits.frame_bytes * (options.dispatcher.workers_per_lane + 1)) {
    shut_down();
    return;
  }
  if (unsent_bytes_ == 0) {
    last_progress_ = Clock::now();
  }
  unsent_bytes_ += frame.size();
  if (!outbox_.empty() && outbox_.back().size() + frame.size() < kSmallFrameBytes) {
    outbox_.back() += frame;
  } else {
    outbox_.push_back(std::move(frame));
  }
  update_pause();
}

void Connection::update_pause() {
  const bool backed_up = unsent_bytes_ > kPausingUnsentBytes;
  if (std::exchange(backed_up_, backed_up) != backed_up) {
    context_.dispatcher.set_paused(lane_, backed_up);
  }
}

void Connection::watch_writable(bool is_wanted) {
  if (!closed_ && std::exchange(watches_writable_, is_wanted) != is_wanted) {
    context_.poller.watch_writable(stream_.socket(), tag_, is_wanted);
  }
}

void Connection::close_if_stalled(Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  const bool waits_for_client =
      unsent_bytes_ > 0 || discarding_ || (!may_have_input_ && reader_.in_mid_frame());
  if (waits_for_client && now - last_progress_.load() > context_.options.timeout) {
    shut_down();
  }
}

void Connection::close() {
  const std::lock_guard lock(mutex_);
  shut_down();
}

void Connection::shut_down() {
  if (!closed_.exchange(true)) {
    stream_.socket().shut_down();
    context_.dispatcher.cancel(lane_);
    const FrameReader freed = std::exchange(reader_, {});
  }
}

}  // namespace nymph
