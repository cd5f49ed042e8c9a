// The only code that touches libfcgi: an FCGX_Accept_r loop on each of several threads.
//
// A request holds its thread for as long as the browser takes to send or to receive. So a thread
// is added whenever the last idle one is taken, and ends again when enough others are idle.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "fcgi/http/request.h"
#include "fcgi/http/response.h"

namespace flr::web {

class AcceptLoop {
 public:
  // Makes the response to a request. It must not throw, and runs on many threads at once.
  using Answer = std::function<Response(Request&)>;

  // Starts to serve `socket`, which must be listening. At most `idle_threads` wait for requests.
  // Call block_stop_signals() first, because libfcgi installs handlers for some signals.
  AcceptLoop(int socket, std::size_t idle_threads, Answer answer);
  // Stops accepting requests, and waits for those that are under way.
  ~AcceptLoop();

 private:
  void add_thread();  // The caller holds `mutex_`.
  void work();

  const int socket_;
  const std::size_t max_idle_;
  const Answer answer_;
  std::mutex mutex_;
  std::condition_variable thread_ended_;
  std::size_t threads_ = 0;  // Guarded by `mutex_`.
  std::size_t idle_ = 0;     // Guarded by `mutex_`.
};

}  // namespace flr::web
