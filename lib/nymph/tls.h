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

// What a server showed.
struct Certificate {
  std::string fingerprint;  // SHA-256, in hex.
  bool is_self_signed = false;
  // Empty if an authority vouches for it, under the name that was dialled. Otherwise why not.
  std::string problem;
};

// One side's settings. Threads: any. Failures throw NetworkError.
class Tls {
 public:
  // Both files are PEM. The first may hold a chain.
  static Tls for_server(const std::string& certificate_file, const std::string& key_file);

  // Decides whether to go on, before anything is sent. It refuses by throwing.
  using Judge = std::function<void(const Certificate&)>;
  static Tls for_client(Judge judge);

  // The authorities in this PEM file, or the system's if the name is empty. None until called.
  void trust_authorities(const std::string& file);

  // The handshake happens in the session's first reads.
  [[nodiscard]] TlsSession accept(const Socket& socket) const;

  // Returns once the handshake is done and the judge has agreed.
  [[nodiscard]] TlsSession connect(const Socket& socket, const std::string& host,
                                   std::chrono::milliseconds timeout) const;

  // Of a server's own certificate.
  [[nodiscard]] std::string fingerprint() const;

 private:
  Tls();

  std::shared_ptr<ssl_ctx_st> context_;
  Judge judge_;
};

// Call this after an OpenSSL call on `session` has failed with `result`. Returns what to wait for
// before repeating the call, or kNothing if the peer has hung up. Throws NetworkError otherwise.
WaitFor tls_wait_for(ssl_st* session, int result);

}  // namespace nymph
