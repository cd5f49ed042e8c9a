#include "flr-server/events/watchers.h"

#include "flr-server/events/feed.h"
#include "flr-server/service/caller.h"

namespace flr::server {

std::uint64_t Watchers::add(const Caller& caller, std::optional<std::uint64_t> after) {
  nymph::Peer& peer = caller.peer;
  // The client knows its news by the name that it asked for, even if that is a former one.
  api::Envelope envelope = caller.envelope;
  envelope.collection = caller.asked_collection;

  // After a restore from a backup, a client may be ahead of the server.
  Collection& collection = site_.collections.open(envelope.collection);
  const std::uint64_t newest = newest_event(collection);
  const std::uint64_t start = std::min(after.value_or(newest), newest);

  const std::lock_guard lock(mutex_);
  for (Watcher& watcher : watchers_) {
    if (watcher.collection == &collection && watcher.peer.lock().get() == &peer) {
      watcher.envelope.collection = envelope.collection;
      return std::min(start, watcher.after);
    }
  }
  watchers_.push_back({peer.weak_from_this(), envelope, start, &collection});
  if (!thread_.joinable()) {
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
  }
  site_.new_events.notify();
  return start;
}

Watchers::State Watchers::serve(Watcher& watcher) {
  const std::shared_ptr<nymph::Peer> peer = watcher.peer.lock();
  if (!peer) {
    return State::kGone;
  }
  try {
    Collection& collection = site_.collections.open(watcher.envelope.collection);
    if (&collection != watcher.collection) {
      return State::kGone;
    }
    // Every watcher is served after every event, so look for news before checking its rights.
    if (newest_event(collection) <= watcher.after) {
      return State::kCaughtUp;
    }
    const Caller caller = Caller::admit(site_, *peer, watcher.envelope, api::Need::kRead);
    FeedPage page = read_visible_feed(caller, watcher.after);
    // Release 0.1.0 would take any other event with a revision for a commit.
    if (watcher.envelope.client_level == 0) {
      std::erase_if(page.events, [](const api::Event& event) {
        return event.kind > api::EventKind::kNoteClosed;
      });
    }
    if (!page.events.empty()) {
      api::News news{watcher.envelope.collection, std::move(page.events)};
      peer->send_callback(std::string(api::News::kName), {api::encode(news)});
    }
    return page.has_more ? State::kBehind : State::kCaughtUp;
  } catch (const std::exception&) {
    // The client learns the reason from its next call.
    return State::kGone;
  }
}

void Watchers::run(const std::stop_token& stop) {
  for (std::uint64_t seen = 0; !stop.stop_requested();) {
    bool is_anyone_behind = false;
    std::unique_lock lock(mutex_);
    watchers_.remove_if([&](Watcher& watcher) {
      const State state = serve(watcher);
      is_anyone_behind |= state == State::kBehind;
      return state == State::kGone;
    });
    lock.unlock();
    site_.new_events.wait(seen, std::chrono::milliseconds(is_anyone_behind ? 20 : 60'000), stop);
  }
}

}  // namespace flr::server
