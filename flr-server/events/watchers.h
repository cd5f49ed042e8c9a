// The connections that have called flr.watch, and the thread that sends them events.
// A watcher's rights are checked again before each callback. Threads: any.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "lib/api/call.h"
#include "lib/nymph/registry.h"

namespace flr::server {

class Caller;
class Collection;
struct Site;

class Watchers {
 public:
  explicit Watchers(Site& site) : site_(site) {}

  // Subscribes the caller's connection to its collection's events with numbers above `after`, or
  // to all future ones for nullopt. Returns the number above which events will be sent.
  std::uint64_t add(const Caller& caller, std::optional<std::uint64_t> after);

 private:
  struct Watcher {
    std::weak_ptr<nymph::Peer> peer;
    api::Envelope envelope;
    std::uint64_t after;
    const Collection* collection;  // Its name may come to mean another.
  };
  enum class State { kCaughtUp, kBehind, kGone };

  void run(const std::stop_token& stop);
  State serve(Watcher& watcher);

  Site& site_;
  std::mutex mutex_;
  std::list<Watcher> watchers_;
  std::jthread thread_;  // Starts with the first watcher. Last, so that it stops first.
};

}  // namespace flr::server
