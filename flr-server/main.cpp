#include <csignal>
#include <cstdio>

#include "flr-server/commands/commands.h"
#include "flr-server/store/early_writeback.h"
#include "lib/os/process.h"

int main(int argc, char** argv) {
  using namespace flr::server;
  std::signal(SIGPIPE, SIG_IGN);
  flr::tune_allocator();
  start_writeback_early();

  flr::cli::Program program{
      "flr-server",
      "The FLR server",
      {init_command(), serve_command(), verify_command(), repair_command(), backup_command(),
       compact_command(), move_command(), claim_command(), cache_command(), fingerprint_command(),
       certificate_command(), audit_command(), reindex_command()}};
  for (const auto& group : {user_commands(), token_commands()}) {
    program.commands.insert(program.commands.end(), group.begin(), group.end());
  }
  const flr::cli::Outcome outcome = flr::cli::run(program, {argv + 1, argv + argc});
  std::fputs(outcome.out.c_str(), stdout);
  std::fputs(outcome.err.c_str(), stderr);
  return outcome.status;
}
