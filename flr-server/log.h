// The server's log: one line for each notable event, on standard error. Never pass it a secret.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace flr::server {

// Off until the server serves, so that admin commands stay quiet.
void start_logging();

// Writes `TIME event key=value ...`. Values are escaped, so they cannot forge a line. Threads: any.
void log_event(std::string_view event,
               std::initializer_list<std::pair<std::string_view, std::string_view>> details = {});

}  // namespace flr::server
