#include "flr-server/cache/forwarder.h"

#include <algorithm>

#include "flr-server/periodic.h"
#include "lib/api/event_calls.h"
#include "lib/api/history_calls.h"
#include "lib/base/at_exit.h"
#include "lib/base/text.h"
#include "lib/cli/hints.h"

namespace flr::server {
namespace {

bool needs_own_link(const std::string& method, const api::Value& request) {
  const api::Value* staged = request.as<nymph::Struct>().find("staged");
  return method == api::Watch::kName || method == api::StageChanges::kName ||
         (staged != nullptr && *staged != api::Value(std::uint64_t{0}));
}

}  // namespace

Forwarder::Forwarder(const nymph::Address& main, const nymph::ClientOptions& options,
                     ObjectCache& objects)
    : main_(main),
      options_(options),
      objects_(objects),
      event_thread_(run_periodically(std::chrono::milliseconds(100),
                                     [this](auto /*stop*/) { pass_on_events(); })),
      reassuring_thread_(run_periodically(std::chrono::seconds(1),
                                          [this](auto /*stop*/) { reassure_waiting_guests(); })) {
  shared_link_.limit_idle_time(std::chrono::minutes(1));
}

std::shared_ptr<Forwarder::Guest> Forwarder::guest_of(nymph::Peer& peer) {
  const std::lock_guard state_lock(peer.state_mutex);
  if (!peer.state.has_value()) {
    const auto guest = std::make_shared<Guest>();
    guest->peer = peer.weak_from_this();
    peer.state = guest;
    const std::lock_guard lock(mutex_);
    guests_.push_back(guest);
  }
  return std::any_cast<std::shared_ptr<Guest>>(peer.state);
}

std::vector<std::shared_ptr<Forwarder::Guest>> Forwarder::guests() {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<Guest>> present;
  guests_.remove_if([&](const std::weak_ptr<Guest>& known) {
    std::shared_ptr<Guest> guest = known.lock();
    if (guest) {
      present.push_back(guest);
    }
    return !guest;
  });
  return present;
}

void Forwarder::pass_on_events() {
  for (const std::shared_ptr<Guest>& guest : guests()) {
    const std::unique_lock lock(guest->mutex, std::try_to_lock);
    // If this throws, the client's next subscription starts it again.
    if (lock && guest->is_watching.exchange(false)) {
      guest->own_link->poll_for(std::chrono::milliseconds(1));
      guest->is_watching = true;
    }
  }
}

// A client gives up on a server that is silent, but a slow link may keep a call waiting for longer.
// The link to the main server has a timeout of its own.
void Forwarder::reassure_waiting_guests() {
  for (const std::shared_ptr<Guest>& guest : guests()) {
    if (const std::shared_ptr<nymph::Peer> peer = guest->peer.lock();
        peer && guest->waiting_calls > 0 && ++guest->silent_seconds > 2) {
      peer->send_callback("flr.waiting", {});
    }
  }
}

api::Value Forwarder::call_on_own_link(Guest& guest, const std::string& method,
                                       api::Value request) {
  const std::lock_guard lock(guest.mutex);
  if (!guest.own_link) {
    const std::string news(api::News::kName);
    guest.own_link.emplace(main_, options_)
        .on_callback(news, [&guest, news](const nymph::Array& arguments) {
          if (const std::shared_ptr<nymph::Peer> peer = guest.peer.lock()) {
            peer->send_callback(news, arguments);
          }
        });
  }
  api::Value result = guest.own_link->call(method, std::move(request));
  guest.is_watching = guest.is_watching || method == api::Watch::kName;
  return result;
}

api::Value Forwarder::answer(Guest& guest, const std::string& method, const api::Envelope& envelope,
                             api::Value& request) {
  const remote::Session main(shared_link_, envelope);
  if (method == api::GetObjects::kName) {
    api::GetObjects call;
    api::decode(request, call);
    api::GetObjects::Reply reply = objects_.get(main, std::move(call));
    return api::encode(reply);
  }
  if (method == api::FindMissing::kName) {
    api::FindMissing call;
    api::decode(request, call);
    api::FindMissing::Reply reply = main.call(std::move(call));
    if (!reply.ids.empty()) {
      uploads_.expect_upload();
    }
    return api::encode(reply);
  }
  if (method == api::PutObjects::kName) {
    uploads_.begin_upload();
    const AtExit counted([this] { uploads_.end_upload(); });
    api::PutObjects call;
    api::decode(request, call);
    objects_.put(main, call);
    return nymph::Struct();
  }
  auto& fields = request.as<nymph::Struct>();
  fields.set("token", envelope.token);
  fields.set("collection", envelope.collection);
  fields.set("visitor", envelope.visitor);
  return needs_own_link(method, request) ? call_on_own_link(guest, method, std::move(request))
                                         : shared_link_.call(method, std::move(request));
}

api::Value Forwarder::forward(nymph::Peer& peer, const std::string& method, api::Value& request) {
  const std::shared_ptr<Guest> guest = guest_of(peer);
  ++guest->waiting_calls;
  const AtExit counted([&] {
    --guest->waiting_calls;
    guest->silent_seconds = 0;
  });
  try {
    api::Envelope envelope;
    api::decode(request, envelope);
    envelope.visitor = peer.name();
    api::Value result = answer(*guest, method, envelope, request);
    // The main server refuses every call whose token is not valid.
    if (!envelope.token.empty() && result.as<nymph::Struct>().find("error") == nullptr) {
      peer.trust();
    }
    return result;
  } catch (const std::exception& exception) {
    const Error error = as_error(exception);
    if (error.code() != Code::kUnavailable) {
      return api::error_result(error.hint().empty() ? cli::with_terminal_hint(error) : error);
    }
    log_event(LogEvent::kCallFailed, {{"method", method}, {"error", error.summary()}});
    return api::error_result(Error(Code::kUnavailable,
                                   "the office cache has no answer from the main server",
                                   error.summary(), "try again later"));
  }
}

api::Value Forwarder::forward_original(nymph::Peer& peer, const std::string& method,
                                       nymph::Array& arguments) {
  const std::shared_ptr<Guest> guest = guest_of(peer);
  const std::lock_guard lock(guest->mutex);
  if (!guest->original_link || !guest->original_link->is_usable()) {
    guest->original_link.emplace(main_, options_);
  }
  api::Value result = guest->original_link->call(method, std::move(arguments));
  if (method == "authenticate" && result == api::Value(true)) {
    peer.trust();
  }
  return result;
}

nymph::Registry Forwarder::registry() {
  nymph::MethodTable methods;
  try {
    methods = nymph::Client(main_, options_).methods();
  } catch (const Error&) {
    throw;
  } catch (const std::exception& exception) {
    throw Error(Code::kUnavailable, "cannot reach the main server at " + printable(main_.text()),
                exception.what(), "check --upstream, and that flr-server is running there");
  }
  if (std::ranges::count(methods, api::AllowObjects::kName, &nymph::Signature::name) == 0) {
    throw Error(Code::kNewerFormat, "the main server is too old for a cache", "",
                "upgrade it first");
  }
  nymph::Registry registry;
  for (const nymph::Signature& method : methods) {
    if (method.name.starts_with("flr.")) {
      registry.add(method, [this, name = method.name](nymph::Peer& peer, nymph::Array& arguments) {
        return forward(peer, name, arguments.at(0));
      });
    } else if (method.name != nymph::kSyncMethod) {
      registry.add(method, [this, name = method.name](nymph::Peer& peer, nymph::Array& arguments) {
        return forward_original(peer, name, arguments);
      });
    }
  }
  return registry;
}

}  // namespace flr::server
