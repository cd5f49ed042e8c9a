// Which certificate to believe for each flrs:// server.
//
// One that an authority vouches for needs no question. A self-signed one is shown and pinned at
// the first contact. After either, a certificate that is less sure is refused.
#pragma once

#include <string_view>

#include "lib/base/observer.h"
#include "lib/nymph/tls.h"
#include "lib/remote/url.h"

namespace flr::client {

// Connections made with this throw kForbidden, before they send anything, at a wrong certificate.
nymph::Tls tls_for(const remote::Url& url, Observer& observer);

// `fingerprint` is SHA-256 in hex, with or without colons. Throws kUsage.
void pin_certificate(const remote::Url& url, std::string_view fingerprint);
// Makes the next contact a first one.
void forget_certificate(const remote::Url& url);

}  // namespace flr::client
