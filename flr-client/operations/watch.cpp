#include "flr-client/operations/watch.h"

#include <fmt/core.h>

#include <chrono>
#include <map>
#include <thread>
#include <utility>

#include "flr-client/remote/server.h"
#include "lib/api/account_calls.h"
#include "lib/base/error.h"
#include "lib/base/observer.h"
#include "lib/nymph/value.h"
#include "lib/remote/url.h"

namespace flr::client::operations {
namespace {

// Follows one collection, or all that the user can read, through any number of connections.
class Watcher {
 public:
  Watcher(const ServerContext& context, const WatchRequest& request)
      : url_(context.url),
        observer_(context.observer),
        server_(url_, observer_),
        request_(request),
        first_after_(request.after) {
    server_.remote().on_callback(std::string(api::News::kName), [this](nymph::Array arguments) {
      api::News news;
      api::decode(arguments.at(0), news);
      hear(news);
    });
  }

  [[noreturn]] void run() {
    subscribe();
    request_.on_start();
    // A collection that appears from now on is new, so all of its events are.
    first_after_ = 0;

    // Subscribing again shows a connection that has died silently, and rights that have ended.
    for (bool is_connected = true;;) {
      observer_.throw_if_cancelled();
      try {
        if (is_connected) {
          server_.remote().poll_for(std::chrono::seconds(2));
        }
        subscribe();
        if (!std::exchange(is_connected, true)) {
          observer_.warn("connected again; nothing was missed");
        }
      } catch (const Error& error) {
        if (error.code() != Code::kUnavailable && error.code() != Code::kBusy) {
          throw;
        }
        if (std::exchange(is_connected, false)) {
          observer_.warn(fmt::format("lost the connection ({}); trying again", error.cause()));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(250));
      }
    }
  }

 private:
  void subscribe() {
    for (const api::CollectionInfo& info : wanted_collections()) {
      // Release 0.1.0 tells no uuid, and renames nothing.
      const std::string& key = key_by_name_[info.name] = info.uuid.empty() ? info.name : info.uuid;
      const api::Watch request{heard_.contains(key) ? heard_[key] : first_after_};
      heard_.try_emplace(key, server_.session().in(info.name).call(request).after);
    }
  }

  // A single collection is followed by its uuid, since another may take its name.
  std::vector<api::CollectionInfo> wanted_collections() {
    if (url_.collection.empty()) {
      return server_.call(api::ListCollections{}).collections;
    }
    const std::string uuid = server_.session().in(own_.name).call(api::Open{}).uuid;
    if (own_.uuid.empty()) {
      own_.uuid = uuid;
    }
    if (own_.uuid != uuid) {
      const auto all = server_.call(api::ListCollections{}).collections;
      const auto found = std::ranges::find(all, own_.uuid, &api::CollectionInfo::uuid);
      if (found == all.end()) {
        throw Error(Code::kNotFound, "the collection is gone", "another one has its name now",
                    "watch that one, if you mean it");
      }
      own_ = *found;
    }
    return {own_};
  }

  void hear(const api::News& news) {
    if (!news.events.empty()) {
      heard_[key_by_name_[news.collection]] = news.events.back().number;
    }
    request_.take(news);
  }

  const remote::Url url_;
  Observer& observer_;
  Server server_;
  const WatchRequest& request_;
  std::optional<std::uint64_t> first_after_;
  api::CollectionInfo own_{url_.collection};
  std::map<std::string, std::string> key_by_name_;
  std::map<std::string, std::uint64_t> heard_;  // The last event, by the collection's key.
};

}  // namespace

void watch(const ServerContext& context, const WatchRequest& request) {
  Watcher(context, request).run();
}

}  // namespace flr::client::operations
