// Operations that are a single call to the server: the call is the request, and its reply the
// result.
//
// What holds for all of operations/: an operation takes a request and returns a result, or throws
// an Error. It never prints, prompts or looks at the current folder, and tells an Observer instead.
// Paths go from the collection's root. A working copy is opened for the one operation, so no lock
// is held between two. An operation that is cancelled throws Cancelled, and leaves what a kill
// would.
#pragma once

#include <functional>

#include "flr-client/workcopy/context.h"
#include "lib/base/observer.h"
#include "lib/os/local_path.h"
#include "lib/remote/session.h"
#include "lib/remote/url.h"

namespace flr::client::operations {

// What an operation that needs no working copy is given, beside its request.
struct ServerContext {
  remote::Url url;
  Observer& observer;
};

// Runs `work` with this user's session. The second holds no lock on the working copy meanwhile.
using SessionWork = std::function<void(const remote::Session&)>;
void with_session(const ServerContext& context, const SessionWork& work);
void with_session(const Context& context, const SessionWork& work);

template <typename Where, typename Call>
typename Call::Reply call_server(const Where& context, Call request) {
  typename Call::Reply reply;
  with_session(context,
               [&](const remote::Session& session) { reply = session.call(std::move(request)); });
  return reply;
}

// Whether a folder is the root of a working copy.
bool is_working_copy(const LocalPath& folder);
// The address of the working copy's collection.
remote::Url url_of(const Context& context);
// The same after asking the server, since another collection may have taken its former name.
remote::Url present_url_of(const Context& context);

}  // namespace flr::client::operations
