#include "lib/os/poller.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "lib/os/posix/native_socket.h"

namespace net {
namespace {

constexpr std::uint32_t kNewInput = EPOLLIN | EPOLLET;

int change_watch(const Socket& poller, int operation, const Socket& socket, Poller::Tag tag,
                 std::uint32_t events) {
  epoll_event event{.events = events, .data = {.u64 = tag}};
  return epoll_ctl(descriptor_of(poller), operation, descriptor_of(socket), &event);
}

void check_status(int status) {
  if (status != 0) {
    throw NetworkError(std::strerror(errno));
  }
}

}  // namespace

Poller::Poller(std::chrono::milliseconds tick)
    : events_(NativeSocket::adopt(epoll_create1(EPOLL_CLOEXEC))),
      stop_(NativeSocket::adopt(eventfd(0, EFD_CLOEXEC))),
      wake_(NativeSocket::adopt(eventfd(0, EFD_CLOEXEC))),
      timer_(NativeSocket::adopt(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK))) {
  // Only this event is level-triggered, so that it wakes every thread.
  check_status(change_watch(events_, EPOLL_CTL_ADD, stop_, kStop, EPOLLIN));
  watch(wake_, kWake);
  watch(timer_, kTick);

  const timespec period{tick.count() / 1000, tick.count() % 1000 * 1'000'000};
  const itimerspec times{period, period};
  check_status(timerfd_settime(descriptor_of(timer_), 0, &times, nullptr));
}

void Poller::watch(const Socket& socket, Tag tag) const {
  check_status(change_watch(events_, EPOLL_CTL_ADD, socket, tag, kNewInput));
}

void Poller::watch_writable(const Socket& socket, Tag tag, bool is_wanted) const {
  change_watch(events_, EPOLL_CTL_MOD, socket, tag, is_wanted ? kNewInput | EPOLLOUT : kNewInput);
}

void Poller::wake_one() const {
  eventfd_write(descriptor_of(wake_), 1);
}

void Poller::stop() const {
  eventfd_write(descriptor_of(stop_), 1);
}

Poller::Tag Poller::wait() const {
  epoll_event event{};
  TEMP_FAILURE_RETRY(epoll_wait(descriptor_of(events_), &event, 1, -1));
  if (event.data.u64 == kTick) {
    // The timer reports its next tick only after this one has been read.
    eventfd_t ticks = 0;
    eventfd_read(descriptor_of(timer_), &ticks);
  }
  return event.data.u64;
}

}  // namespace net
