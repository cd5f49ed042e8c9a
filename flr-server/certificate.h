// The certificate that a new data folder starts with.
#pragma once

#include <filesystem>

namespace flr::server {

// Writes a new key, and a certificate signed with it, unless the certificate exists.
// Clients pin its fingerprint, so it names no host and does not expire in practice.
void ensure_certificate(const std::filesystem::path& certificate, const std::filesystem::path& key);

}  // namespace flr::server
