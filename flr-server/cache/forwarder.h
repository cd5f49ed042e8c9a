// The methods of an office cache. It passes every call on to the main server with the caller's own
// token, and answers only the downloading of objects itself. Threads: any.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <thread>

#include "flr-server/cache/object_cache.h"
#include "flr-server/cache/upload_gate.h"
#include "lib/nymph/registry.h"
#include "lib/remote/remote.h"

namespace flr::server {

class Forwarder {
 public:
  // `objects` must outlive this.
  Forwarder(const nymph::Address& main, const nymph::ClientOptions& options, ObjectCache& objects);

  // Asks the main server for its methods. Throws kUnavailable, or kNewerFormat if it is too old.
  // A server that uses the result must not outlive this.
  [[nodiscard]] nymph::Registry registry();

 private:
  // What the cache keeps for one client's connection. The main server ties staged changes, a
  // subscription and the original FLR's login to a connection, so those get one of their own.
  struct Guest {
    std::weak_ptr<nymph::Peer> peer;
    std::atomic<int> waiting_calls = 0;
    std::atomic<int> silent_seconds = 0;  // For which calls have waited without any answer.
    std::atomic<bool> is_watching = false;
    std::mutex mutex;  // Guards the two that follow.
    std::optional<remote::Remote> own_link;
    std::optional<nymph::Client> original_link;
  };

  std::shared_ptr<Guest> guest_of(nymph::Peer& peer);
  std::vector<std::shared_ptr<Guest>> guests();

  api::Value forward(nymph::Peer& peer, const std::string& method, api::Value& request);
  api::Value answer(Guest& guest, const std::string& method, const api::Envelope& envelope,
                    api::Value& request);
  api::Value call_on_own_link(Guest& guest, const std::string& method, api::Value request);
  api::Value forward_original(nymph::Peer& peer, const std::string& method,
                              nymph::Array& arguments);

  void pass_on_events();
  void reassure_waiting_guests();

  const nymph::Address main_;
  const nymph::ClientOptions options_;
  ObjectCache& objects_;
  UploadGate uploads_;
  remote::Remote shared_link_{main_, options_};
  std::mutex mutex_;
  std::list<std::weak_ptr<Guest>> guests_;
  std::jthread event_thread_;  // These two are last, so that they stop first.
  std::jthread reassuring_thread_;
};

}  // namespace flr::server
