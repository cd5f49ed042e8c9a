#include "lib/nymph/poller.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "lib/nymph/errors.h"

namespace nymph {
namespace {

constexpr std::uint32_t kNewInput = EPOLLIN | EPOLLET;

bool control(const Socket& poller, int operation, const Socket& socket, Poller::Tag tag,
             std::uint32_t events) {
  epoll_event event{.events = events, .data = {.u64 = tag}};
  return epoll_ctl(poller.descriptor(), operation, socket.descriptor(), &event) == 0;
}

}  // namespace

Poller::Poller(std::chrono::milliseconds tick)
    : events_(epoll_create1(EPOLL_CLOEXEC)),
      stop_(eventfd(0, EFD_CLOEXEC)),
      help_(eventfd(0, EFD_CLOEXEC)),
      timer_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK)) {
  const timespec period{tick.count() / 1000, tick.count() % 1000 * 1'000'000};
  const itimerspec times{period, period};
  if (!control(events_, EPOLL_CTL_ADD, stop_, kStop, EPOLLIN) || !watch(help_, kHelp) ||
      !watch(timer_, kTick) || timerfd_settime(timer_.descriptor(), 0, &times, nullptr) != 0) {
    throw NetworkError(std::strerror(errno));
  }
}

bool Poller::watch(const Socket& socket, Tag tag) const {
  return control(events_, EPOLL_CTL_ADD, socket, tag, kNewInput);
}

void Poller::watch_for_room(const Socket& socket, Tag tag, bool is_wanted) const {
  control(events_, EPOLL_CTL_MOD, socket, tag, is_wanted ? kNewInput | EPOLLOUT : kNewInput);
}

void Poller::call_for_help() const {
  eventfd_write(help_.descriptor(), 1);
}

void Poller::stop() const {
  eventfd_write(stop_.descriptor(), 1);
}

Poller::Tag Poller::wait() const {
  epoll_event event{};
  TEMP_FAILURE_RETRY(epoll_wait(events_.descriptor(), &event, 1, -1));
  if (event.data.u64 == kTick) {
    // The timer goes on only once it has been read.
    eventfd_t ticks = 0;
    eventfd_read(timer_.descriptor(), &ticks);
  }
  return event.data.u64;
}

}  // namespace nymph
