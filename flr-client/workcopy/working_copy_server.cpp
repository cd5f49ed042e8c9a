// How a working copy connects to its server, and what it does with the first answer.
#include <fmt/core.h>

#include "flr-client/remote/logins.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/account_calls.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::client {

std::optional<std::uint64_t> lost_revision(const api::Open::Reply& reply, const Position& at) {
  // A revision's id covers its ancestors, so the newest stands for all.
  if (reply.known_id != (at.committed != 0 ? at.committed_id : at.id)) {
    return at.shown();
  }
  // A merge that was begun in format 1 has no id yet.
  const bool has_merged =
      at.merging_id ? reply.merging_id == at.merging_id : bool(reply.merging_id);
  return at.merging != 0 && !has_merged ? std::optional(at.merging) : std::nullopt;
}

api::Open::Reply shake_hands(const Server& server, const remote::Url& url, const std::string& uuid,
                             const Position& at, api::Open request) {
  request.known = at.shown();
  request.merging = at.merging;
  api::Open::Reply reply = server.call(request);
  const std::optional<std::uint64_t> lost = lost_revision(reply, at);
  if (reply.uuid != uuid || lost) {
    throw Error(Code::kConflict, "this working copy does not belong to " + url.text(),
                reply.uuid == uuid
                    ? fmt::format("the server no longer has its revision {}, as after a restore "
                                  "from a backup",
                                  *lost)
                    : "the collection there is another one of the same name",
                {Reason::kHistoryLost});
  }
  return reply;
}

const Server& WorkingCopy::server() {
  handshake();
  return *server_;
}

void WorkingCopy::follow_rename(const std::string& name) {
  warn(fmt::format("the collection {} is now called {}, and this working copy follows it",
                   quote(url_.collection), quote(name)));
  url_.collection = name;
  lock_.if_alone_even_later([&] {
    index_->set_setting("url", url_.text());
    save_origin(root_, *index_);
  });
}

// A former name leads to the collection until another takes it. After that, only its uuid does.
api::Open::Reply WorkingCopy::open_collection(const api::Open& request) {
  const std::string uuid = index_->setting("uuid").value_or("");
  const auto open = [&] {
    const Server& server = server_.emplace(url_, observer_, token_for(url_), timeout_);
    return use_ == Use::kRejoin ? server.call(request)
                                : shake_hands(server, url_, uuid, position(), request);
  };
  const auto follow_uuid = [&] {
    for (const api::CollectionInfo& info : server_->call(api::ListCollections{}).collections) {
      if (info.uuid == uuid && info.was_renamed && info.name != url_.collection) {
        follow_rename(info.name);
        return true;
      }
    }
    return false;
  };
  try {
    api::Open::Reply reply = open();
    if (!reply.name.empty() && reply.name != url_.collection && reply.uuid == uuid) {
      follow_rename(reply.name);
    }
    // Only a rejoin gets here with another uuid.
    if (reply.uuid == uuid || !follow_uuid()) {
      return reply;
    }
  } catch (const Error& error) {
    const bool may_be_renamed =
        error.details().reason == Reason::kHistoryLost || error.code() == Code::kNotFound;
    if (!may_be_renamed || !follow_uuid()) {
      throw;
    }
  }
  return open();
}

const api::Open::Reply& WorkingCopy::handshake() {
  if (handshake_) {
    return *handshake_;
  }
  const auto number_in = [this](std::string_view setting) {
    return parse_number(index_->setting(setting).value_or("")).value_or(0);
  };
  const api::Open request{.told = number_in("told"),
                          .told_time = static_cast<std::int64_t>(number_in("told-time"))};
  api::Open::Reply reply = open_collection(request);
  tell_of_broken_locks(reply.broken);
  learn_merging_id(reply);
  return handshake_.emplace(std::move(reply));
}

void WorkingCopy::learn_merging_id(const api::Open::Reply& reply) {
  if (Position at = position(); !at.merging_id && reply.merging_id) {
    at.merging_id = reply.merging_id;
    write_if_alone([&] { index_->positions.set(at); });
  }
}

void WorkingCopy::tell_of_broken_locks(const std::vector<api::BrokenLock>& broken) {
  for (const api::BrokenLock& lock : broken) {
    warn(fmt::format("{} broke your lock on {} {}{}{}", printable(lock.breaker), quoted(lock.path),
                     age(lock.time), lock.reason.empty() ? "" : ": ", printable(lock.reason)));
  }
  if (!broken.empty()) {
    lock_.if_alone_even_later([&] {
      index_->set_setting("told", std::to_string(broken.back().number));
      index_->set_setting("told-time", std::to_string(broken.back().time));
    });
  }
}

}  // namespace flr::client
