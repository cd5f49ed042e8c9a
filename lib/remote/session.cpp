#include "lib/remote/session.h"

#include "lib/base/error.h"

namespace flr::remote {

nymph::Value Session::send(std::string_view method, nymph::Value request) const {
  auto& fields = request.as<nymph::Struct>();
  fields.set("token", envelope_.token);
  fields.set("collection", envelope_.collection);
  fields.set("client_level", api::kClientLevel);
  if (!envelope_.visitor.empty()) {
    fields.set("visitor", envelope_.visitor);
  }
  nymph::Value result = link_->call(method, std::move(request));
  try {
    api::throw_if_error(result);
  } catch (const Error& error) {
    const Reason reason = error.details().reason;
    if (server_.empty() || (reason != Reason::kNeedsLogin && reason != Reason::kNoSuchCollection)) {
      throw;
    }
    throw Error(error.code(), error.what(), error.cause(), {reason, {}, {server_}});
  }
  return result;
}

}  // namespace flr::remote
