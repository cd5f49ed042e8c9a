// Posts every collection's events to its webhooks, from a thread of its own.
//
// Each webhook gets one request at a time, in the order of the events, and all webhooks are served
// side by side. The queues are in the collections, so a restart loses nothing. An event may arrive
// twice: if the server stops after sending it, and before noting that.
#pragma once

#include <list>
#include <map>
#include <thread>

#include "flr-server/service/site.h"
#include "flr-server/transfer.h"

namespace flr::server {

class WebhookSender {
 public:
  // Starts the thread, which runs until this is destroyed.
  explicit WebhookSender(Site& site);

 private:
  // A request that is under way.
  struct Attempt {
    std::string collection;
    api::Delivery delivery;
    std::unique_ptr<Transfer> transfer;
  };

  // A collection is read again only after a write to it, or at the time `next`. So an idle one
  // stays closed.
  struct Look {
    std::optional<std::uint64_t> writes;
    std::int64_t next = 0;
  };

  void run(const std::stop_token& stop);
  void look_at_collections();

  // Returns the time at which the webhook needs another look, if no write comes first.
  std::int64_t serve(const std::string& collection, const StoredWebhook& webhook);

  // Queues the next page of events. Returns false if there is none yet.
  bool queue_events(const std::string& collection, const StoredWebhook& webhook);
  void start_attempt(const std::string& collection, const StoredWebhook& webhook,
                     const api::Delivery& delivery);
  void finish_attempts();
  void record(const std::string& collection, api::Delivery delivery, bool has_arrived,
              std::string result);

  Site& site_;
  std::map<std::string, Look> looks_;
  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> transfers_;
  std::list<Attempt> attempts_;
  std::jthread thread_;  // Last, so that it stops first.
};

}  // namespace flr::server
