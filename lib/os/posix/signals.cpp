#include "lib/os/posix/signals.h"

#include <csignal>
#include <initializer_list>

namespace flr {
namespace {

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGTERM, SIGINT, SIGHUP, SIGUSR1, SIGCHLD}) {
    sigaddset(&signals, number);
  }
  return signals;
}

}  // namespace

void block_stop_signals() {
  const sigset_t signals = stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

int wait_for_signal() {
  const sigset_t signals = stop_signals();
  int number = 0;
  sigwait(&signals, &number);
  return number;
}

}  // namespace flr
