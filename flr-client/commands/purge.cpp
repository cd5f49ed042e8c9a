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

nymph::Struct purge_json(bool is_applied, const api::JobReport& report) {
  nymph::Array files;
  for (const api::PurgedFile& file : report.files) {
    files.emplace_back(
        nymph::Struct{{"path", file.path}, {"versions", file.versions}, {"spared", file.spared}});
  }
  return {{"applied", is_applied},
          {"versions", report.versions},
          {"spared", report.spared},
          {"size", report.bytes},
          {"files", std::move(files)}};
}

void print_purged_files(bool is_applied, const api::JobReport& report) {
  for (const api::PurgedFile& file : report.files) {
    say("  {}: {}{}", printable(file.path), count_of(file.versions, "version"),
        file.spared == 0 ? "" : fmt::format(", and {} spared", file.spared));
  }
  say("{} the content of {}, stored in {}.", is_applied ? "Purged" : "This would purge",
      count_of(report.versions, "version"), human_bytes(report.bytes));
}

void print_purge(const api::Purge& request, const api::JobReport& report) {
  print_purged_files(request.apply, report);
  if (report.spared > 0 && !request.secret) {
    say("Spared {} that a branch's head, a tag, a shelf or another version also has.",
        count_of(report.spared, "version"));
  }
  if (report.unknown_packs > 0) {
    terminal().warn(
        fmt::format("the server's storage has {} that its database does not know, which may have "
                    "that content too",
                    count_of(report.unknown_packs, "pack")));
  }
  if (request.heads && report.versions > 0) {
    terminal().warn(
        "a branch or tag with a purged file cannot be checked out whole; commit the file's "
        "removal");
  }
  if (!request.apply) {
    say("Nothing was changed. Pass --apply to do it; only a backup can undo that.");
  } else if (request.secret) {
    say("Backups, office caches and working copies still have it, so change the secret too.");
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
  arguments.has("json") ? print_json(purge_json(request.apply, report))
                        : print_purge(request, report);
  // This is no failure: a head's version may well be one from which the secret was removed.
  if (report.spared > 0 && request.secret) {
    terminal().warn(
        "the secret stays where a branch's head or a tag has it; commit its removal first on every "
        "branch, or pass --heads, which a tag needs in any case");
  }
  return 0;
}

api::Retain retain_request(const cli::Arguments& arguments) {
  api::Retain request{.off = arguments.has("off"), .apply = arguments.has("apply")};
  const auto versions = arguments.number("versions", 1, UINT32_MAX);
  const auto days = arguments.number("days", 0, UINT32_MAX);
  const bool has_limit = versions || days;
  if (arguments.words.empty() ? has_limit || request.off : has_limit == request.off) {
    throw Error(Code::kUsage, "a rule needs a pattern, and either --off, or --versions or --days",
                "", "write it as in: flr retain '*.psd' --versions 10 --days 90");
  }
  if (!arguments.words.empty()) {
    request.rule = {arguments.word(0), versions.value_or(1), days.value_or(0)};
  }
  return request;
}

// As they are after the request, or would be.
std::vector<api::RetentionRule> retention_rules(const operations::ServerContext& collection,
                                                const api::Retain& request) {
  std::vector<api::RetentionRule> rules =
      operations::call_server(collection, api::ListRetention{}).rules;
  if (!request.apply) {
    request.change(rules);
  }
  return rules;
}

int run_retain(const cli::Arguments& arguments) {
  const api::Retain request = retain_request(arguments);
  const operations::ServerContext collection = collection_of(arguments);
  const api::JobReport report = operations::retain(collection, request);
  const std::vector<api::RetentionRule> rules = retention_rules(collection, request);
  if (arguments.has("json")) {
    nymph::Array listed;
    for (const auto& [pattern, versions, days] : rules) {
      listed.emplace_back(
          nymph::Struct{{"pattern", pattern}, {"versions", versions}, {"days", days}});
    }
    nymph::Struct json = purge_json(request.apply, report);
    json.set("rules", std::move(listed));
    print_json(json);
    return 0;
  }
  for (const auto& [pattern, versions, days] : rules) {
    say("Of {}, keep the last {}{}.", quote(pattern), count_of(versions, "version"),
        days == 0 ? "" : fmt::format(", and all of the last {}", count_of(days, "day")));
  }
  if (rules.empty()) {
    say("Without rules, every version is kept.");
  } else {
    print_purged_files(request.apply, report);
  }
  if (report.spared > 0) {
    say("Spared {} that a head, a tag, a shelf, a review or another version needs.",
        count_of(report.spared, "version"));
  }
  if (request.rule && !request.apply) {
    say("Nothing was changed. With --apply, the server does this now and then on its schedule; "
        "only a backup that is not updated afterwards can undo that.");
  }
  return 0;
}

}  // namespace

cli::Command retain_command() {
  return {.name = "retain",
          .words = "[PATTERN]",
          .summary = "Keep only the recent versions of some files",
          .details =
              "Without --apply it only says what the rules would purge. Heads, tags, shelves and "
              "open reviews "
              "are spared. Where rules overlap, all that any of them keeps is kept. For admins of "
              "the collection.",
          .options = {{"versions", 0, "N",
                       "keep that many of each file, and on the default branch too"},
                      {"days", 0, "N", "and every version that was in use in the last N days"},
                      {"off", 0, "", "remove the pattern's rule"},
                      {"apply", 0, "", "save the change, and purge now"},
                      kUrlOption,
                      kJsonOption},
          .examples = {"flr retain '*.psd' --versions 10 --days 90", "flr retain"},
          .run = run_retain};
}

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
