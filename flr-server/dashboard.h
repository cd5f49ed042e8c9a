// Runs flr-fcgi and lighttpd for `serve --web-port`.
//
// The listening sockets are made here and handed over, so requests can queue from the start, and
// none is refused while either program is restarted. Threads: the main one.
#pragma once

#include <memory>

#include "flr-server/child_process.h"
#include "flr-server/config.h"
#include "flr-server/data_folder.h"
#include "flr-server/output_relay.h"

namespace flr::server {

class Dashboard {
 public:
  // `server_url` is what pages tell people to check out from.
  Dashboard(const DataFolder& folder, const Config& config, nymph::Socket web_socket,
            const std::string& server_url);

  // Restarts whichever program has ended. Throws if that keeps happening.
  void restart_ended_programs();
  // Starts a new lighttpd, which reads the certificate anew. The old one finishes its requests.
  void replace_lighttpd();

 private:
  std::optional<OutputRelay> relay_;  // First, so that it outlasts the programs.
  nymph::Socket web_socket_;
  nymph::Socket fcgi_socket_;
  ChildProcess::Launch responder_launch_;
  ChildProcess::Launch lighttpd_launch_;
  std::unique_ptr<ChildProcess> responder_;
  std::unique_ptr<ChildProcess> lighttpd_;
  std::vector<std::unique_ptr<ChildProcess>> replaced_;  // Old lighttpds that are finishing.
  std::vector<std::chrono::steady_clock::time_point> restarts_;
};

}  // namespace flr::server
