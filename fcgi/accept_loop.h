// The only code that touches libfcgi: an FCGX_Accept_r loop on each of several threads.
#pragma once

#include <functional>
#include <thread>
#include <vector>

#include "fcgi/http/request.h"
#include "fcgi/http/response.h"

namespace flr::web {

class AcceptLoop {
 public:
  // Must not throw. Runs on many threads at once.
  using Answer = std::function<Response(Request&)>;

  // `socket` is listening. Call block_stop_signals() first, because libfcgi takes some over.
  AcceptLoop(int socket, std::size_t threads, Answer answer);

  // Lets the requests that are under way finish.
  ~AcceptLoop();

 private:
  void work() const;

  const int socket_;
  const Answer answer_;
  std::vector<std::jthread> threads_;
};

}  // namespace flr::web
