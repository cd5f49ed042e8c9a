// The seven methods of the original FLR, with their signatures and their method ids 1 to 7. They
// call the service's own methods, on the default branch, so they pass the same checks.
#pragma once

#include "flr-server/service/service.h"

namespace flr::server {

// `registry` must still be empty, so that the methods get their ids. It must not outlive `service`
// or `tokens`.
void add_original_methods(nymph::Registry& registry, const Service& service, Tokens& tokens);

// Answers flr.callOriginal, which takes `{method, arguments}` and returns `{result}` or an error.
// It exists because the original methods report errors as NymphRPC exceptions, which NymphRPC's own
// client mistakes for successes.
api::Value call_original(const Service& service, const Caller& caller, api::Value& request);

}  // namespace flr::server
