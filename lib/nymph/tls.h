// TLS 1.2 or later, through OpenSSL. A program that uses it must ignore SIGPIPE.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "lib/nymph/socket.h"

struct ssl_st;
struct ssl_ctx_st;

namespace nymph {

using TlsSession = std::unique_ptr<ssl_st, void (*)(ssl_st*)>;

// The certificate that a server presented.
struct Certificate {
  std::string fingerprint;  // SHA-256, in hex.
  bool is_self_signed = false;
  // Why no trusted authority vouches for it under the host name that was used. Empty if one does.
  std::string problem;
};

// The TLS settings of a server or a client. Failures throw NetworkError. Threads: any.
class Tls {
 public:
  // Both files are in PEM format. The first may hold a chain of certificates.
  static Tls for_server(const std::string& certificate_file, const std::string& key_file);

  // Decides whether to trust a server, before any call is sent. It refuses by throwing.
  using CertificateCheck = std::function<void(const Certificate&)>;
  static Tls for_client(CertificateCheck check);

  // Trusts the certificate authorities in this PEM file, or the system's if `file` is empty. Until
  // this is called, no authority is trusted.
  void trust_authorities(const std::string& file);

  // Starts the server's end of a session. The handshake happens during the session's first reads.
  [[nodiscard]] TlsSession accept(const Socket& socket) const;

  // Starts the client's end. Returns once the handshake is done and the certificate has passed the
  // check.
  [[nodiscard]] TlsSession connect(const Socket& socket, const std::string& host,
                                   std::chrono::milliseconds timeout) const;

  // Returns the fingerprint of a server's own certificate.
  [[nodiscard]] std::string fingerprint() const;

 private:
  Tls();

  std::shared_ptr<ssl_ctx_st> context_;
  CertificateCheck check_;
};

// Call this after an OpenSSL call on `session` has failed with `result`. Returns what to wait for
// before repeating the call, or kNothing if the peer has hung up. Throws NetworkError otherwise.
WaitFor tls_wait_for(ssl_st* session, int result);

}  // namespace nymph
