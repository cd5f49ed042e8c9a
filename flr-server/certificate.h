// The self-signed certificate that a data folder starts with.
#pragma once

#include <string>
#include <vector>

#include "flr-server/config.h"

namespace flr::server {

// Loopback, this machine's name, and the addresses that the settings listen on.
std::vector<std::string> default_hosts(const Config& config);

// Throws kUsage unless `host` is an IP address or a DNS name.
void check_host(const std::string& host);

// Writes the certificate that `config` names, valid for these hosts and signed with its key. A key
// that does not exist is made first. Clients pin its fingerprint, so it does not expire in
// practice.
void write_certificate(const Config& config, const std::vector<std::string>& hosts);

}  // namespace flr::server
