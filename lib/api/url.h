// flr://HOST[:PORT][/COLLECTION], or flrs:// for TLS.
#pragma once

#include <string>
#include <string_view>

#include "lib/nymph/socket.h"

namespace flr::api {

struct Url {
  nymph::Address address;
  std::string collection;  // Empty if the URL names only a server.

  bool uses_tls = false;

  // Throws kUsage.
  static Url parse(std::string_view text);

  // Without the collection, and always with the port.
  [[nodiscard]] std::string server() const;
  [[nodiscard]] std::string text() const;
};

}  // namespace flr::api
