#include <thread>

#include "flr-client/commands/commands.h"
#include "flr-client/commands/typed.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/event_calls.h"
#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"

namespace flr::client {
namespace {

std::string event_phrase(const api::Event& event) {
  if (!event.note.empty()) {
    return fmt::format("{} {} {} {} at {}:{}", event.user,
                       event.kind == api::EventKind::kNoteOpened ? "opened" : "closed", event.tag,
                       event.note, event.path, event.line);
  }
  if (event.revision != 0) {
    return fmt::format("{} {} revision {} to {}", event.user,
                       event.kind == api::EventKind::kImport ? "imported" : "committed",
                       event.revision, event.branch);
  }
  const std::string verb =
      event.kind == api::EventKind::kLockBroken ? "broke the lock on" : name_of(event.kind) + "ed";
  return fmt::format("{} {} {}", event.user, verb, event.path);
}

// Follows one collection, or all that the user can read, through any number of connections.
class Watcher {
 public:
  Watcher(const remote::Url& url, const cli::Arguments& arguments)
      : url_(url),
        server_(url),
        as_json_(arguments.has("json")),
        first_after_(arguments.number("after", 0, INT64_MAX)) {
    server_.remote().on_callback(std::string(api::News::kName), [this](nymph::Array arguments) {
      api::News news;
      api::decode(arguments.at(0), news);
      print(news);
    });
  }

  [[noreturn]] void run() {
    subscribe();
    std::fprintf(stderr, "Watching %s. Ctrl-C stops.\n", printable(url_.text()).c_str());
    // A collection that appears from now on is new, so all of its events are.
    first_after_ = 0;

    // Subscribing again shows a connection that has died silently, and rights that have ended.
    for (bool is_connected = true;;) {
      try {
        if (is_connected) {
          server_.remote().poll_for(std::chrono::seconds(2));
        }
        subscribe();
        if (!std::exchange(is_connected, true)) {
          warn("connected again; nothing was missed");
        }
      } catch (const Error& error) {
        if (error.code() != Code::kUnavailable && error.code() != Code::kBusy) {
          throw;
        }
        if (std::exchange(is_connected, false)) {
          warn(fmt::format("lost the connection ({}); trying again", error.cause()));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(250));
      }
    }
  }

 private:
  void subscribe() {
    std::vector<std::string> names = {url_.collection};
    if (url_.collection.empty()) {
      names.clear();
      for (api::CollectionInfo& info : server_.call(api::ListCollections{}).collections) {
        names.push_back(std::move(info.name));
      }
    }
    for (const std::string& name : names) {
      const api::Watch request{heard_.contains(name) ? heard_[name] : first_after_};
      heard_.try_emplace(name, server_.session().in(name).call(request).after);
    }
  }

  void print(const api::News& news) {
    for (const api::Event& event : news.events) {
      heard_[news.collection] = event.number;
      if (as_json_) {
        print_json(json_of(news.collection, event));
      } else {
        say("{}  {}  {}", paint(Colour::kDim, local_time(event.time)), printable(news.collection),
            printable(event_phrase(event) + (event.text.empty() ? "" : ": " + event.text)));
      }
    }
    flush_output();
  }

  const remote::Url url_;
  Server server_;
  const bool as_json_;
  std::optional<std::uint64_t> first_after_;
  std::map<std::string, std::uint64_t> heard_;  // The last event, by collection.
};

int run_watch(const cli::Arguments& arguments) {
  const remote::Url url = named_or_own_url(arguments.word(0));
  if (arguments.has("after") && url.collection.empty()) {
    throw Error(Code::kUsage, "--after needs one collection, since each numbers its own events");
  }
  Watcher(url, arguments).run();
}

}  // namespace

cli::Command watch_command() {
  return {.name = "watch",
          .words = "[URL]",
          .summary = "Print commits, locks and notes as they happen",
          .details =
              "Of this working copy's collection, or of URL's. A URL without a collection means "
              "all that you can read. After a dropped connection it goes on where it was.",
          .options = {{"after", 0, "NUMBER", "start after this event, instead of now"},
                      {"json", 0, "", "print one JSON object a line"}},
          .examples = {"flr watch flr://127.0.0.1:4004/robot --json"},
          .run = run_watch};
}

}  // namespace flr::client
