// flr://HOST[:PORT][/COLLECTION], or flrs:// for TLS.
#pragma once

#include <string>
#include <string_view>

#include "lib/nymph/socket.h"

namespace flr::remote {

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

// Any bytes as one segment of a path, or one value in a query.
std::string url_escape(std::string_view bytes);

// The same for each name in a path.
std::string url_escape_path(std::string_view path);

}  // namespace flr::remote
