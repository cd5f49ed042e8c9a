#include <csignal>
#include <cstdio>

#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "lib/base/error.h"
#include "lib/base/memory.h"

namespace flr::client {
namespace {

cli::Program program() {
  return {"flr",
          "Version control for source code beside big files",
          {
              login_command(),
              logout_command(),
              list_command(),
              create_command(),
              checkout_command(),
              status_command(),
              add_command(),
              rm_command(),
              mv_command(),
              revert_command(),
              diff_command(),
              commit_command(),
              update_command(),
              resolve_command(),
              log_command(),
              show_command(),
              cat_command(),
              ls_command(),
          }};
}

cli::Outcome run_program(std::vector<std::string> words) {
  cli::Outcome outcome;
  try {
    outcome = cli::run(program(), std::move(words));
    write_out(outcome.out);
  } catch (const OutputClosed&) {
    // The reader has seen enough.
  }
  finish_output();
  return outcome;
}

}  // namespace
}  // namespace flr::client

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  flr::tune_allocator();
  try {
    const flr::cli::Outcome outcome = flr::client::run_program({argv + 1, argv + argc});
    std::fputs(outcome.err.c_str(), stderr);
    return outcome.status;
  } catch (const std::exception& exception) {
    std::fputs(flr::as_error(exception).report().c_str(), stderr);
    return 1;
  }
}
