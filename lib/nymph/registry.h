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

// A connection, as handlers see it. Threads: any. Keep a weak_ptr to send callbacks later.
class Peer : public std::enable_shared_from_this<Peer> {
 public:
  virtual ~Peer() = default;

  // The client's numeric address, or "local" over a Unix socket.
  [[nodiscard]] virtual const std::string& name() const = 0;
  // Lifts the small limits that a connection starts with.
  virtual void trust() = 0;
  // Never waits. A client that falls far behind in reading is disconnected.
  virtual void send_callback(const std::string& name, Array arguments) = 0;

  // The application's own data for this connection, and the mutex that guards it.
  std::mutex state_mutex;
  std::any state;
};

// Runs on a worker, perhaps beside other calls of the same peer. The arguments fit the signature.
// Throwing an Exception sends it to the caller.
using Handler = std::function<Value(Peer& peer, Array& arguments)>;

class Registry {
 public:
  Registry();

  // Throws std::invalid_argument for a signature that the table cannot carry, or a repeated name.
  void add(Signature signature, Handler handler);

  // Runs one call frame and returns the frame that answers it, an exception if need be.
  [[nodiscard]] std::string answer(Peer& peer, std::string frame, const Limits& limits) const;

 private:
  Value run(Peer& peer, Message& call) const;

  MethodTable table_;
  std::vector<Handler> handlers_;
};

// The frame that answers a call with `error`.
std::string encode_exception(std::uint32_t method_id, std::uint64_t call_id,
                             const Exception& error);

}  // namespace nymph
