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

// The address at which users reach the dashboard, as in https://example.com/flr.
struct WebAddress {
  std::string origin;  // As a browser sends it: in lower case, and without the scheme's usual port.
  std::string prefix;  // The path, without a slash at its end. It needs no escaping anywhere.

  // Throws kInvalid.
  static WebAddress parse(std::string_view text);
  [[nodiscard]] std::string text() const { return origin + prefix; }
};

// Any bytes as one segment of a path, or one value in a query.
std::string url_escape(std::string_view bytes);

// The same for each name in a path.
std::string url_escape_path(std::string_view path);

}  // namespace flr::remote
