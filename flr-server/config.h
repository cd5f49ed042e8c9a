// config.ini. conf/config.ini explains each setting.
#pragma once

#include <chrono>
#include <filesystem>

#include "lib/api/call.h"
#include "lib/nymph/socket.h"

namespace flr::server {

struct Config {
  nymph::Address listen{.port = api::kDefaultPort};
  std::chrono::milliseconds timeout = std::chrono::seconds(30);

  // Throws kInvalid, naming the line, on anything that it does not understand.
  static Config read(const std::filesystem::path& path);
};

}  // namespace flr::server
