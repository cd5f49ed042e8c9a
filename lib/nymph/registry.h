// The methods that a server offers, registered in code.
#pragma once

#include <any>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "lib/nymph/errors.h"
#include "lib/nymph/message.h"
#include "lib/nymph/method_table.h"

namespace nymph {

// A client's connection, as handlers see it. Keep a weak_ptr to it to send callbacks later.
// Threads: any.
class Peer : public std::enable_shared_from_this<Peer> {
 public:
  virtual ~Peer() = default;

  // The client's numeric address, or "local" over a Unix socket.
  [[nodiscard]] virtual const std::string& name() const = 0;
  // Replaces ServerOptions::untrusted_limits, which a connection starts with, by the normal limits.
  virtual void trust() = 0;
  // Never blocks. A client that falls far behind in reading is disconnected.
  virtual void send_callback(const std::string& name, Array arguments) = 0;

  // The application's own data for this connection, and the mutex that guards it.
  std::mutex state_mutex;
  std::any state;
};

// Runs on a worker thread, perhaps at the same time as other calls of the same peer. The arguments
// have been checked against the signature. If it throws an Exception, the caller gets that.
using Handler = std::function<Value(Peer& peer, Array& arguments)>;

class Registry {
 public:
  Registry();

  // Throws std::invalid_argument if the name is taken, or the signature does not fit a method
  // table.
  void add(Signature signature, Handler handler);

  // Runs the call in `frame` and returns the frame that answers it: a reply or an exception.
  [[nodiscard]] std::string answer(Peer& peer, std::string frame, const Limits& limits) const;

 private:
  Value run(Peer& peer, Message& call) const;

  MethodTable table_;
  std::vector<Handler> handlers_;
};

// Returns the frame that answers a call with `error`.
std::string encode_exception(std::uint32_t method_id, std::uint64_t call_id,
                             const Exception& error);

}  // namespace nymph
