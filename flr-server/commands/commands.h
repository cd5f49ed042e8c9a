// The commands of flr-server. Each is defined in the file of its name, such as init.cpp.
#pragma once

#include "lib/cli/command.h"

namespace flr::server {

inline const cli::Option kDataOption{"data", 0, "DIR", "the data folder"};

cli::Command init_command();
cli::Command serve_command();
cli::Command fingerprint_command();
cli::Command certificate_command();
cli::Command audit_command();
cli::Command reindex_command();
cli::Command verify_command();
cli::Command repair_command();
cli::Command backup_command();
cli::Command compact_command();
cli::Command move_command();
cli::Command claim_command();
cli::Command cache_command();
std::vector<cli::Command> user_commands();
std::vector<cli::Command> token_commands();

}  // namespace flr::server
