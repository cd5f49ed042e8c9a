#include "flr-server/events/mailer.h"

#include <fmt/format.h>

#include <algorithm>

#include "flr-server/log.h"
#include "flr-server/reviews/people.h"
#include "flr-server/store/visible.h"
#include "flr-server/transfer.h"
#include "lib/base/text.h"
#include "lib/comments/source.h"
#include "lib/os/clock.h"

namespace flr::server {

Mailer::Mailer(Site& site, MailSettings settings, std::string dashboard_url)
    : site_(site), settings_(std::move(settings)), dashboard_url_(std::move(dashboard_url)) {
  start_curl();
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void Mailer::run(const std::stop_token& stop) {
  constexpr std::int64_t kMaxPauseSeconds = 300;
  for (std::uint64_t seen = 0; !stop.stop_requested();
       site_.new_events.wait(seen, std::chrono::seconds(1), stop)) {
    for (const std::string& name : site_.collections.names()) {
      Look& look = looks_[name];
      const std::uint64_t writes = site_.collections.open(name).writes();
      const bool is_retry_due = look.pause > 0 && now_seconds() >= look.next_try;
      if ((look.writes == writes && !is_retry_due) || stop.stop_requested()) {
        continue;
      }
      bool is_done = false;
      try {
        is_done = send_all(name, stop);
      } catch (const std::exception& exception) {
        log_failure(name, as_error(exception).summary());
      }
      const std::int64_t pause =
          is_done ? 0 : std::clamp<std::int64_t>(2 * look.pause, 1, kMaxPauseSeconds);
      look = {writes, pause, now_seconds() + pause};
    }
  }
}

bool Mailer::send_all(const std::string& collection, const std::stop_token& stop) {
  constexpr std::int64_t kMaxAgeSeconds = 24 * 60 * 60;
  Collection& file = site_.collections.open(collection);
  const People people(site_.accounts, collection);
  bool is_done = true;
  for (const Inbox::Unmailed& each : file.read(
           [](Store& store) { return store.inbox.unmailed(now_seconds() - kMaxAgeSeconds); })) {
    const std::optional<api::UserInfo> user = people.reader(each.user);
    const auto may_see_it = [&] {
      return CollectionView(file, people.sight_of(each.user)).read([&](Store& store) {
        return is_visible(store, each.item);
      });
    };
    const auto failure = user && !user->email.empty() && may_see_it()
                             ? send_mail(settings_, mail_about(collection, *user, each.item), stop)
                             : std::nullopt;
    if (failure && !stop.stop_requested()) {
      log_failure(collection, fmt::format("the mail to {}: {}", quote(each.user), failure->cause));
    }
    if (!failure || failure->kind == MailFailure::Kind::kNever) {
      file.write([&](Store& store) { store.inbox.mark_mailed(each.item.number); });
    } else if (failure->kind == MailFailure::Kind::kServer) {
      return false;
    } else {
      is_done = false;
    }
  }
  return is_done;
}

// Only the body has text that users wrote, so none can forge a header.
Mail Mailer::mail_about(const std::string& collection, const api::UserInfo& user,
                        const api::InboxItem& item) {
  const std::optional<User> actor = site_.accounts.users.find(item.actor);
  const std::string full_name = actor ? site_.accounts.users.info(*actor).full_name : "";
  const std::string who =
      full_name.empty() ? item.actor : fmt::format("{} ({})", full_name, item.actor);
  const std::string deed = api::deed_in_words(item);
  std::string body = fmt::format("{} {} in {}.\n", printable(who), deed, collection);
  if (!item.path.empty()) {
    body += fmt::format("\nFile: {}\n", printable(item.path));
  }
  if (!item.text.empty()) {
    body += fmt::format("\n{}\n", printable_lines(item.text));
  }
  if (!dashboard_url_.empty()) {
    body += fmt::format("\n{}{}\n", dashboard_url_, api::dashboard_page(collection, item));
  }
  const bool is_plain =
      std::ranges::all_of(
          item.actor,
          [](char byte) { return comments::is_name_byte(byte) || is_one_of(byte, ".-"); }) &&
      is_ascii(item.actor);
  const std::string id =
      to_hex(sha256(fmt::format("{} {} {}", collection, item.number, item.time))).substr(0, 32);
  return {user.email,
          fmt::format("[{}] {} {}", collection, is_plain ? item.actor : "Someone", deed),
          std::move(body), id};
}

// The same failure comes at every try, and is logged only once.
void Mailer::log_failure(const std::string& collection, const std::string& cause) {
  if (std::exchange(last_failure_, cause) != cause) {
    log_event(LogEvent::kMailFailed, {{"collection", collection}, {"error", cause}});
  }
}

}  // namespace flr::server
