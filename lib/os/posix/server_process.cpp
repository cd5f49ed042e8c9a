#include "lib/os/server_process.h"

#include <malloc.h>

#include <csignal>

namespace net {
namespace {

sigset_t stop_requests() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

}  // namespace

void reuse_large_buffers() {
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
}

void catch_stop_requests() {
  // Threads inherit the mask, so only sigwait() will see these signals.
  const sigset_t signals = stop_requests();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

void wait_for_stop_request() {
  const sigset_t signals = stop_requests();
  int received = 0;
  sigwait(&signals, &received);
}

}  // namespace net
