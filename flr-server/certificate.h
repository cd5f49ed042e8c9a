// The self-signed certificate that a data folder starts with.
#pragma once

#include <string>
#include <vector>

#include "flr-server/config.h"

namespace flr::server {

// The hosts that every certificate names: loopback, this machine, and the addresses that the
// settings listen on.
std::vector<std::string> default_hosts(const Config& config);

// Throws kUsage unless `host` is an IP address or a DNS name.
void check_host(const std::string& host);

// Writes a self-signed certificate for these hosts to the file that `config` names. It makes the
// key first if there is none. The certificate is valid for 100 years, because clients pin its
// fingerprint.
void write_certificate(const Config& config, const std::vector<std::string>& hosts);

}  // namespace flr::server
