#include "flr-client/operations/calls.h"

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/working_copy.h"

namespace flr::client::operations {

void with_session(const ServerContext& context, const SessionWork& work) {
  work(Server(context.url, context.observer).session());
}

void with_session(const Context& context, const SessionWork& work) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const Server& server = copy.server();
  copy.unlock();
  work(server.session());
}

bool is_working_copy(const LocalPath& folder) {
  return client::is_working_copy(folder);
}

remote::Url present_url_of(const Context& context) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  try {
    copy.handshake();
  } catch (const Error& error) {
    // An admin's work on a collection does not depend on this copy's revisions.
    if (error.details().reason != Reason::kHistoryLost) {
      throw;
    }
  }
  return copy.url();
}

remote::Url url_of(const Context& context) {
  return WorkingCopy(context, WorkingCopy::Use::kRead).url();
}

}  // namespace flr::client::operations
