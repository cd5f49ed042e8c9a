#include <fmt/core.h>

#include <ranges>

#include "flr-client/commands/commands.h"
#include "flr-client/operations/calls.h"
#include "flr-client/operations/import_history.h"
#include "flr-client/terminal/here.h"
#include "flr-client/terminal/output.h"
#include "flr-client/terminal/typed.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/cli/command.h"
#include "lib/json/json.h"
#include "lib/nymph/value.h"
#include "lib/os/file.h"
#include "lib/os/terminal.h"
#include "lib/remote/url.h"

namespace flr::client {
namespace {

void print_import_report_json(const operations::ImportResult& report) {
  nymph::Array differences;
  for (const auto& [cause, names] : report.differences) {
    for (const std::string& name : names) {
      differences.emplace_back(nymph::Struct{{"name", name}, {"cause", cause}});
    }
  }
  print_json(
      nymph::Struct{{"revisions", report.revisions},
                    {"known", report.known},
                    {"moved", report.moved},
                    {"lfs_files", report.lfs_files},
                    {"compared_commits", number_or_null(report.compared_commits.value_or(0))},
                    {"equal_refs", report.equal_refs},
                    {"differences", std::move(differences)}});
}

void print_import_report(const operations::ImportResult& report, const remote::Url& url) {
  constexpr std::size_t kMaxNamed = 50;
  for (const auto& [cause, names] : report.differences) {
    std::string list;
    for (const std::string& name : names | std::views::take(kMaxNamed)) {
      list += "\n  " + printable(name);
    }
    if (names.size() > kMaxNamed) {
      list += fmt::format("\n  ... and {} more, which --json lists", names.size() - kMaxNamed);
    }
    terminal().warn(cause + list);
  }
  if (report.has_git_rules) {
    terminal().warn("to convert git's rules, run 'flr attributes --from-git' in a working copy");
  }

  say("Imported {}{}{}. Branches and tags made or moved: {}.",
      count_of(report.revisions, "new revision"),
      report.lfs_files == 0
          ? ""
          : fmt::format(" with {} from Git LFS", count_of(report.lfs_files, "file")),
      report.known == 0
          ? ""
          : fmt::format("; the collection had {} already", count_of(report.known, "other")),
      report.moved);
  if (report.compared_commits) {
    say("Compared with git: the parents and files of {} are the same.",
        count_of(*report.compared_commits, "commit"));
  }
  say("Compared with the server: {} as imported. {}", count_of(report.equal_refs, "ref"),
      report.differences.empty() ? "Nothing was left out or changed."
                                 : "The warnings name what was left out or changed.");
  if (report.known == 0) {
    say("Next: flr checkout {}", url.text());
  }
}

void require_none_refused(const operations::ImportResult& report) {
  for (const auto& [name, cause] : report.refused) {
    terminal().warn(fmt::format("{} stays as it is: {}", quote(name), cause));
  }
  if (!report.refused.empty()) {
    throw Error(Code::kConflict,
                fmt::format("cannot move {} of the branches and tags", report.refused.size()), "",
                "import them under other names with --prefix git/ and merge, or pass --force");
  }
}

int run_import(const cli::Arguments& arguments) {
  const operations::ServerContext collection = collection_named(arguments.word(0));
  if (!arguments.has("git") && is_terminal(StandardStream::kInput)) {
    throw Error(Code::kUsage, "there is no stream to import", "",
                "pipe one in, or name a clone with --git DIR");
  }
  // To git, an empty name would mean the current folder.
  const auto clone = arguments.has("git") ? std::optional(arguments.required("git")) : std::nullopt;
  const operations::ImportRequest request{.clone = clone,
                                          .stream = File::standard_input(),
                                          .prefix = arguments.value("prefix").value_or(""),
                                          .force = arguments.has("force")};
  const operations::ImportResult report = operations::import_history(collection, request);

  if (arguments.has("json")) {
    print_import_report_json(report);
  } else {
    print_import_report(report, collection.url);
  }
  require_none_refused(report);
  return 0;
}

}  // namespace

cli::Command import_command() {
  return {
      .name = "import",
      .words = "URL",
      .summary = "Bring in a history from git, or from any fast-import stream",
      .details =
          "Reads the stream from standard input, or with --git from a clone, whose Git LFS "
          "content comes too. It ends by comparing the result with the source, and names all that "
          "was left out or changed. Importing again adds only what is new. For admins of the "
          "collection.",
      .options = {{"git", 0, "DIR", "export from this clone"},
                  {"prefix", 0, "TEXT", "put this before the name of each branch"},
                  {"force", 0, "", "move branches and tags even if they have gone another way"},
                  kJsonOption},
      .examples = {"flr import flr://127.0.0.1:4004/robot --git ~/src/robot",
                   "fossil export --git robot.fossil | flr import flr://127.0.0.1:4004/robot"},
      .run = run_import};
}

}  // namespace flr::client
