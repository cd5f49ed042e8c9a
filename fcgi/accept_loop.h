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
  // Must not throw. Runs on many threads at once.
  using Answer = std::function<Response(Request&)>;

  // `socket` is listening. Call block_stop_signals() first, because libfcgi takes some over.
  AcceptLoop(int socket, std::size_t idle_threads, Answer answer);
  // Lets the requests that are under way finish.
  ~AcceptLoop();

 private:
  void add_thread();
  void work();

  const int socket_;
  const std::size_t max_idle_;
  const Answer answer_;
  std::mutex mutex_;
  std::condition_variable thread_ended_;
  std::size_t threads_ = 0;
  std::size_t idle_ = 0;
};

}  // namespace flr::web
