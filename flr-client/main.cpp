#include <exception>
#include <functional>

#include "flr-client/commands/commands.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "lib/base/error.h"
#include "lib/base/openssl_setup.h"
#include "lib/cli/command.h"
#include "lib/cli/hints.h"
#include "lib/os/process.h"
#include "lib/os/terminal.h"

namespace flr::client {
namespace {

// Makes the paths in a hint relative to the current folder, so that its command can be pasted.
int run_from_here(const std::function<int(const cli::Arguments&)>& run,
                  const cli::Arguments& arguments) {
  try {
    return run(arguments);
  } catch (const Error& error) {
    throw seen_from_here(error);
  }
}

cli::Program program() {
  cli::Program flr{"flr", "Version control for source code beside big files"};
  const auto add = [&](const char* group, std::vector<cli::Command> commands) {
    for (cli::Command& command : commands) {
      command.group = group;
      command.run = std::bind_front(run_from_here, std::move(command.run));
      flr.commands.push_back(std::move(command));
    }
  };
  add("starting", {ui_command(), login_command(), logout_command(), list_command(),
                   create_command(), checkout_command(), view_command()});
  add("changing files",
      {status_command(), add_command(), rm_command(), mv_command(), revert_command(),
       diff_command(), commit_command(), update_command(), resolve_command(), clean_command()});
  add("history", {log_command(), show_command(), blame_command(), cat_command(), ls_command(),
                  grep_command()});
  add("finding a fault", bisect_commands());
  add("rules", {attributes_command(), init_rules_command()});
  add("comments", {todo_command(), planned_command(), stale_command(), check_command(),
                   search_command(), docs_command()});
  add("discussions", discuss_commands());
  add("reviews", review_commands());
  add("reviews", {inbox_command(), protect_command(), report_command()});
  add("locks", {lock_command(), unlock_command(), locks_command()});
  add("branches", {branch_command(), switch_command(), tag_command(), merge_command(),
                   cherry_pick_command(), backout_command()});
  add("safety nets", {undo_command(), shelve_command(), unshelve_command(), shelves_command()});
  add("other systems", {import_command(), export_command(), watch_command()});
  add("other systems", webhook_commands());
  add("care of data",
      {repair_command(), purge_command(), retain_command(), relocate_command(), rejoin_command()});
  add("care of collections", collection_commands());
  add("access", access_commands());
  add("access", {invite_command()});
  add("access", group_commands());
  add("access", token_commands());
  add("access", {profile_command(), passwd_command(), trust_command()});
  return flr;
}

cli::Outcome run_flr(std::vector<std::string> words) {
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
  flr::survive_closed_pipes();
  flr::tune_allocator();
  flr::keep_openssl_until_the_end();
  try {
    const flr::cli::Outcome outcome = flr::client::run_flr(flr::command_line(argc, argv));
    flr::write_standard_error(outcome.err);
    return outcome.status;
  } catch (const std::exception& exception) {
    flr::write_standard_error(flr::cli::report(flr::as_error(exception)));
    return 1;
  }
}
