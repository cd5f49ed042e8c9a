// The page of a collection's activity, and what open pages poll for news. See poll_pacing.h.
#include <fmt/core.h>

#include "fcgi/error_response.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"

namespace flr::web {
namespace {

Response poll_reply(const Visit& visit, Data reply, bool will_reload) {
  reply.set("pause", static_cast<std::uint64_t>(visit.site.polls.next_pause(will_reload).count()));
  return json_response(reply);
}

Response edition_reply(const Visit& visit, const std::string& edition) {
  return poll_reply(visit, {{"edition", edition}}, edition != visit.field("seen"));
}

// The event's kind, and below it what it is about.
nymph::Array topic_of(const api::Event& event) {
  const std::string subject = event.review != 0      ? fmt::format("review {}", event.review)
                              : !event.path.empty()  ? event.path
                              : !event.check.empty() ? event.check
                                                     : event.branch;
  nymph::Array topic = {name_of(event.kind)};
  for (const std::string_view name : split(subject, '/')) {
    topic.emplace_back(printable(name));
  }
  return topic;
}

std::string page_of_event(const Visit& visit, const api::Event& event) {
  if (event.review != 0) {
    return visit.link(fmt::format("reviews/{}", event.review));
  }
  if (!event.note.empty()) {
    return visit.link("notes/" + event.note);
  }
  return visit.link(event.revision != 0 ? fmt::format("rev/{}", event.revision) : "locks");
}

}  // namespace

void make_live(Visit& visit, Data& data, const std::string& basis) {
  // What was typed into a refused form is in this rendering alone.
  if (visit.refusal) {
    return;
  }
  const bool is_inbox = visit.collection().empty();
  data.set("live", Data{{"poll", is_inbox ? "/inbox/edition" : visit.link("edition")},
                        {"edition", is_inbox ? visit.call(api::ReadEdition{}).edition
                                             : visit.opened().edition},
                        {"basis", basis}});
}

Response collection_edition(Visit& visit) {
  return edition_reply(visit, visit.opened().edition);
}

Response inbox_edition(Visit& visit) {
  return edition_reply(visit, visit.call(api::ReadEdition{}).edition);
}

Response activity_page(Visit& visit) {
  return visit.page("activity", "Activity", {});
}

Response activity_events(Visit& visit) {
  const auto after = visit.given("after") ? std::optional(visit.number("after")) : std::nullopt;
  const api::ListEvents::Reply found = visit.call(api::ListEvents{after});
  const auto row = [&](const api::Event& event) {
    return Data{{"topic", topic_of(event)},
                {"words", printable(api::event_in_words(event))},
                {"time", rfc3339(event.time)},
                {"link", visit.site.address.prefix + page_of_event(visit, event)},
                {"payload", to_json(json_of(visit.collection(), event))}};
  };
  return poll_reply(visit, {{"events", rows_of(found.events, row)}, {"after", found.after}}, false);
}

}  // namespace flr::web
