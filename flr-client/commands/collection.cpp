// `flr collection` and `flr usage`: what admins do with collections as wholes.
#include "flr-client/commands/commands.h"
#include "flr-client/operations/calls.h"
#include "flr-client/operations/usage.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/base/text.h"
#include "lib/json/json.h"

namespace flr::client {
namespace {

void say_state(const api::CollectionState& state) {
  say("{}: {}", printable(state.name), api::state_in_words(state));
}

// These commands take a URL, so that the current folder never decides which collection goes.
template <typename Call>
int run_change(const cli::Arguments& arguments, Call call) {
  say_state(operations::call_server(collection_named(arguments.word(0)), std::move(call)));
  return 0;
}

int run_collection_list(const cli::Arguments& arguments) {
  const auto [states, last_backup] =
      operations::call_server(server_named(arguments.word(0)), api::ListCollectionStates{});
  if (arguments.has("json")) {
    print_json(json_of(states));
    return 0;
  }
  std::ranges::for_each(states, say_state);
  if (states.empty()) {
    say("The server has no collections.");
  }
  say("{}", api::backup_in_words(last_backup));
  return 0;
}

int run_rename(const cli::Arguments& arguments) {
  run_change(arguments, api::EditCollection{.name = arguments.word(1)});
  say("Working copies follow by themselves. The old name works until another collection takes it.");
  return 0;
}

template <bool kArchived>
int run_archive(const cli::Arguments& arguments) {
  return run_change(arguments, api::EditCollection{.archived = kArchived});
}

int run_quota(const cli::Arguments& arguments) {
  return run_change(arguments, api::EditCollection{.quota = api::typed_quota(arguments.word(1))});
}

int run_erase(const cli::Arguments& arguments) {
  const operations::ServerContext server = collection_named(arguments.word(0));
  operations::call_server(server, api::EraseCollection{});
  say("Erased {}. Only backups still have it.", server.url.collection);
  return 0;
}

void say_usages(const std::vector<api::PathUsage>& usages) {
  for (const api::PathUsage& usage : usages) {
    say("{:>10} {:>9} {:>10}  {}{}", human_bytes(usage.stored_bytes), usage.versions,
        human_bytes(usage.size), printable(usage.path), usage.is_folder ? "/" : "");
  }
}

int run_usage(const cli::Arguments& arguments) {
  const std::string path = path_from_root(arguments.words.empty() ? "." : arguments.word(0));
  const api::MeasureUsage::Reply usage = operations::measure_usage(collection_of(arguments), path);
  if (arguments.has("json")) {
    print_json(json_of(usage));
    return 0;
  }
  say_state(usage.collection);
  say("All versions of {} take {}.", path.empty() ? "all files" : quote(path),
      human_bytes(usage.total.stored_bytes));
  say("\n{:>10} {:>9} {:>10}", "stored", "versions", "size now");
  say_usages(usage.items);
  if (std::ranges::any_of(usage.items, &api::PathUsage::is_folder)) {
    say("\nThe largest files:");
    say_usages(usage.largest);
  }
  return 0;
}

}  // namespace

std::vector<cli::Command> collection_commands() {
  return {
      {.name = "usage",
       .words = "[FOLDER]",
       .summary = "Show what takes the room on the server",
       .details = "For an admin of the collection. It counts all versions on all branches, as they "
                  "are stored. "
                  "Shared content counts for the path that had it first. FOLDER is from the "
                  "collection's root.",
       .options = {kUrlOption, kJsonOption},
       .examples = {"flr usage art"},
       .run = run_usage},
      {.name = "collection list",
       .words = "[URL]",
       .summary = "List all collections, with their sizes and quotas",
       .details =
           "Deleted ones too. This and the other collection commands are for admins of the server.",
       .options = {kJsonOption},
       .examples = {"flr collection list flr://127.0.0.1:4004"},
       .run = run_collection_list},
      {.name = "collection rename",
       .words = "URL NAME",
       .summary = "Give a collection another name",
       .examples = {"flr collection rename flr://127.0.0.1:4004/robot rover"},
       .run = run_rename},
      {.name = "collection quota",
       .words = "URL SIZE",
       .summary = "Limit the room that it may take",
       .details = "SIZE is such as 500G, or none. Uploads beyond it are refused.",
       .examples = {"flr collection quota flr://127.0.0.1:4004/robot 500G"},
       .run = run_quota},
      {.name = "collection archive",
       .words = "URL",
       .summary = "Make it read-only",
       .examples = {"flr collection archive flr://127.0.0.1:4004/robot"},
       .run = run_archive<true>},
      {.name = "collection unarchive",
       .words = "URL",
       .summary = "Let it be changed again",
       .examples = {"flr collection unarchive flr://127.0.0.1:4004/robot"},
       .run = run_archive<false>},
      {.name = "collection delete",
       .words = "URL",
       .summary = "Delete it, so that it can still be restored for a time",
       .details = "That time is 30 days, unless the server's settings give another.",
       .examples = {"flr collection delete flr://127.0.0.1:4004/robot"},
       .run =
           [](const cli::Arguments& arguments) {
             return run_change(arguments, api::DeleteCollection{});
           }},
      {.name = "collection restore",
       .words = "URL",
       .summary = "Bring a deleted one back, with its roles",
       .examples = {"flr collection restore flr://127.0.0.1:4004/robot"},
       .run =
           [](const cli::Arguments& arguments) {
             return run_change(arguments, api::RestoreCollection{});
           }},
      {.name = "collection erase",
       .words = "URL",
       .summary = "Remove a deleted one now, for good",
       .examples = {"flr collection erase flr://127.0.0.1:4004/robot"},
       .run = run_erase},
  };
}

}  // namespace flr::client
