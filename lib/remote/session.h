// Makes typed calls to one collection, as one user. Threads: any, as far as the link allows.
#pragma once

#include <string>

#include "lib/api/call.h"

namespace flr::remote {

// Carries calls to a server.
class Link {
 public:
  virtual ~Link() = default;

  // Throws kUnavailable if no answer came; the call may then have run or not.
  // Calls that one thread makes in turn, with no other thread's between, share a connection.
  virtual nymph::Value call(std::string_view method, nymph::Value request) = 0;
};

class Session {
 public:
  // `link` must outlive the session. An empty token is anonymous. `server` is the URL under which
  // the user knows the server; errors whose way out needs it carry it along.
  Session(Link& link, api::Envelope envelope, std::string server = "")
      : link_(&link), envelope_(std::move(envelope)), server_(std::move(server)) {}

  // Throws the server's Error.
  template <typename Call>
  typename Call::Reply call(Call request) const {
    nymph::Value result = send(Call::kName, api::encode(request));
    typename Call::Reply reply;
    api::decode(result, reply);
    return reply;
  }

  // The same user, in another collection.
  [[nodiscard]] Session in(const std::string& other) const {
    return {*link_, {envelope_.token, other, envelope_.visitor}, server_};
  }
  [[nodiscard]] const std::string& collection() const { return envelope_.collection; }

 private:
  [[nodiscard]] nymph::Value send(std::string_view method, nymph::Value request) const;

  Link* link_;
  api::Envelope envelope_;
  std::string server_;
};

}  // namespace flr::remote
