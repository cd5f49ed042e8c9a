// Learning what happens in collections: by callbacks, or by asking.
#include "flr-server/events/feed.h"
#include "flr-server/service/service.h"
#include "flr-server/store/visible.h"

namespace flr::server {
namespace {

api::Watch::Reply watch(const Caller& caller, api::Watch& call) {
  return {caller.watch(call.after)};
}

// The number after which the newest visible events come, as many as a page starts with.
std::uint64_t start_of_recent_events(const Caller& caller, std::uint64_t newest) {
  constexpr std::uint64_t kRecentEvents = 100;
  constexpr std::uint64_t kMaxSearchedEvents = 2000;
  if (caller.sight() == nullptr) {
    return newest - std::min(newest, kRecentEvents);
  }
  return caller.collection().read([&](Store& store) {
    std::uint64_t start = newest;
    std::uint64_t found = 0;
    const std::vector<api::Event> events =
        store.events.after(newest - std::min(newest, kMaxSearchedEvents), kMaxSearchedEvents);
    for (auto event = events.rbegin(); event != events.rend() && found < kRecentEvents; ++event) {
      if (is_visible(store, *event)) {
        start = event->number - 1;
        ++found;
      }
    }
    return start;
  });
}

api::ListEvents::Reply list_events(const Caller& caller, api::ListEvents& call) {
  // After a restore from a backup, a caller may be ahead of the server.
  const std::uint64_t newest = newest_event(caller.collection());
  api::ListEvents::Reply reply{.after = call.after ? std::min(*call.after, newest)
                                                   : start_of_recent_events(caller, newest)};
  reply.events = read_visible_feed(caller, reply.after).events;
  return reply;
}

api::ReadEdition::Reply read_edition(const Caller& caller, api::ReadEdition& /*call*/) {
  return {caller.edition_of_readable_collections()};
}

}  // namespace

void add_event_methods(Service& service) {
  service.add(watch);
  service.add(list_events);
  service.add(read_edition);
}

}  // namespace flr::server
