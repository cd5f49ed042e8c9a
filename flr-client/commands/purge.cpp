#include <fmt/core.h>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/calls.h"
#include "flr-client/operations/purge.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/api/care_calls.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/nymph/value.h"

namespace flr::client {
namespace {

// Fills in the request's paths, and returns the collection that they are in.
operations::ServerContext take_paths(const cli::Arguments& arguments, api::Purge& request) {
  if (const std::optional<std::string> url = arguments.value("url")) {
    for (const std::string& typed : arguments.words) {
      request.paths.push_back(path_from_root(typed));
    }
    return collection_named(*url);
  }
  request.paths = operations::tracked_spellings(here(), paths_of(arguments.words));
  return {operations::url_of(here()), terminal()};
}

void print_purge_json(const api::Purge& request, const api::JobReport& report) {
  nymph::Array files;
  for (const api::PurgedFile& file : report.files) {
    files.emplace_back(
        nymph::Struct{{"path", file.path}, {"versions", file.versions}, {"spared", file.spared}});
  }
  print_json(nymph::Struct{{"applied", request.apply},
                           {"versions", report.versions},
                           {"spared", report.spared},
                           {"size", report.bytes},
                           {"files", std::move(files)}});
}

void print_purge(const api::Purge& request, const api::JobReport& report) {
  for (const api::PurgedFile& file : report.files) {
    say("  {}: {}{}", printable(file.path), count_of(file.versions, "version"),
        file.spared == 0 ? "" : fmt::format(", and {} spared", file.spared));
  }
  say("{} the content of {}, stored in {}.", request.apply ? "Purged" : "This would purge",
      count_of(report.versions, "version"), human_bytes(report.bytes));
  if (report.spared > 0 && request.secret) {
    terminal().warn(
        "the secret stays where a branch's head or a tag has it; commit its removal first, or "
        "pass --heads");
  } else if (report.spared > 0) {
    say("Spared {} that a branch's head, a tag, a shelf or another version also has.",
        count_of(report.spared, "version"));
  }
  if (request.heads && report.versions > 0) {
    terminal().warn(
        "a branch or tag with a purged file cannot be checked out whole; commit the file's "
        "removal");
  }
  if (!request.apply) {
    say("Nothing was changed. Pass --apply to do it; only a backup can undo that.");
  } else if (request.secret) {
    say("Backups and working copies still have it, so change the secret too.");
  }
}

int run_purge(const cli::Arguments& arguments) {
  const auto before = arguments.time("before");
  api::Purge request{.before = before ? std::optional(before->first) : std::nullopt,
                     .secret = arguments.has("secret"),
                     .heads = arguments.has("heads"),
                     .apply = arguments.has("apply")};
  const operations::ServerContext collection = take_paths(arguments, request);
  const api::JobReport report = operations::purge(collection, request);
  arguments.has("json") ? print_purge_json(request, report) : print_purge(request, report);
  return 0;
}

}  // namespace

cli::Command purge_command() {
  return {.name = "purge",
          .words = "PATH...",
          .summary = "Drop the content of old versions from the server, for good",
          .details =
              "History and ids stay. Without --apply it only says what it would drop. For "
              "admins of the collection.",
          .options = {{"before", 0, "TIME", "only versions committed before a date, or an age"},
                      {"secret", 0, "", "also under other names, on shelves and in the index"},
                      {"heads", 0, "", "also what branch heads and tags have"},
                      {"apply", 0, "", "really do it"},
                      kUrlOption,
                      kJsonOption},
          .examples = {"flr purge renders --before 365d", "flr purge deploy.key --secret --apply"},
          .run = run_purge};
}

}  // namespace flr::client
