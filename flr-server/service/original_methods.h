// The seven methods of the original FLR, with its signatures and its ids 1 to 7. They are a layer
// over the service's own methods on the default branch, so they pass the same checks.
#pragma once

#include "flr-server/service/service.h"

namespace flr::server {

// `registry` must be empty so far, and must not outlive the other two.
void add_original_methods(nymph::Registry& registry, const Service& service, Tokens& tokens);

// Answers flr.callOriginal: `{method, arguments}` gives `{result}`, and a refusal is an error
// inside the result. NymphRPC's own client takes the exception frames of the seven for successes.
api::Value call_original(const Service& service, const Caller& caller, api::Value& request);

}  // namespace flr::server
