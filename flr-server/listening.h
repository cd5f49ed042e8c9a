// What the server and an office cache have in common when they take connections.
#pragma once

#include <string>
#include <string_view>

#include "flr-server/config.h"
#include "lib/nymph/server.h"

namespace flr::server {

// Throws kUnavailable, with a hint that names `option` as the way to choose another port.
nymph::Socket listen_on(const nymph::Address& address, std::string_view option);

// Each connection and each open collection takes descriptors, and the usual 1024 are too few.
void allow_many_descriptors();

bool is_private(const std::string& host);
// The name by which others reach what listens on `host`.
std::string reachable_name(const std::string& host);
std::string own_url(const Config& config, std::uint16_t port);

nymph::ServerOptions server_options(const Config& config, const nymph::Tls& tls);

}  // namespace flr::server
