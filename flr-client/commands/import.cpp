
#include <algorithm>
#include <ranges>

#include "flr-client/commands/commands.h"
#include "flr-client/migrate/comparison.h"
#include "flr-client/migrate/git_clone.h"
#include "flr-client/migrate/git_lock_rules.h"
#include "flr-client/migrate/git_refs.h"
#include "flr-client/migrate/publish.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/progress.h"
#include "lib/api/history_calls.h"
#include "lib/base/text.h"
#include "lib/git/syntax.h"
#include "lib/json/json.h"
#include "lib/os/terminal.h"

namespace flr::client {
namespace {

// Of the branches that `refs` has: the preferred one, or one with a usual name, or the first.
std::string main_branch_of(const std::vector<api::WholeRef>& refs, const std::string& preferred) {
  std::vector<std::string> branches;
  for (const api::WholeRef& ref : refs) {
    if (ref.name.starts_with(api::kBranchPrefix)) {
      branches.push_back(ref.name.substr(api::kBranchPrefix.size()));
    }
  }
  for (const char* name : {preferred.c_str(), "main", "master", "trunk", "default"}) {
    if (std::ranges::find(branches, name) != branches.end()) {
      return name;
    }
  }
  return branches.empty() ? "" : branches[0];
}

void add_prefix(api::ImportRefs& request, const std::string& prefix) {
  request.default_branch.insert(0, prefix);
  for (api::WholeRef& ref : request.refs) {
    if (ref.name.starts_with(api::kBranchPrefix)) {
      ref.name.insert(api::kBranchPrefix.size(), prefix);
    }
  }
}

// Asked before the stream is read, which may take long.
void check_import(const Server& server, const cli::Arguments& arguments) {
  if (!arguments.has("git") && is_terminal(StandardStream::kInput)) {
    throw Error(Code::kUsage, "there is no stream to import", "",
                "pipe one in, or name a clone with --git DIR");
  }
  if (const std::string prefix = arguments.value("prefix").value_or("");
      !git::is_ref_name(prefix + "branch")) {
    throw Error(Code::kUsage, quote(prefix) + " cannot start the name of a branch");
  }
  server.call(api::ImportRevisions{});
}

struct ImportReport {
  Published published;
  std::optional<std::uint64_t> compared_commits;  // With a clone.
  std::uint64_t equal_refs = 0;
  std::uint64_t lfs_files = 0;
  Differences differences;
};

void note_lfs(const LfsStore& lfs, Differences& differences) {
  for (const auto& [path, oid] : lfs.missing) {
    warn(fmt::format("the clone lacks the Git LFS content of {} ({})", quote(path), oid));
    differences
        ["kept as a Git LFS pointer: run 'git lfs fetch --all', then import again with --force"]
            .insert(path);
  }
  differences.insert(lfs.unusable.begin(), lfs.unusable.end());
}

void print_import_report_json(const ImportReport& report) {
  nymph::Array differences;
  for (const auto& [cause, names] : report.differences) {
    for (const std::string& name : names) {
      differences.emplace_back(nymph::Struct{{"name", name}, {"cause", cause}});
    }
  }
  print_json(
      nymph::Struct{{"revisions", report.published.revisions},
                    {"known", report.published.known},
                    {"moved", report.published.moved},
                    {"lfs_files", report.lfs_files},
                    {"compared_commits", number_or_null(report.compared_commits.value_or(0))},
                    {"equal_refs", report.equal_refs},
                    {"differences", std::move(differences)}});
}

void print_import_report(const ImportReport& report, const remote::Url& url) {
  constexpr std::size_t kMaxNamed = 50;
  for (const auto& [cause, names] : report.differences) {
    std::string list;
    for (const std::string& name : names | std::views::take(kMaxNamed)) {
      list += "\n  " + printable(name);
    }
    if (names.size() > kMaxNamed) {
      list += fmt::format("\n  ... and {} more, which --json lists", names.size() - kMaxNamed);
    }
    warn(cause + list);
  }

  const Published& published = report.published;
  say("Imported {}{}{}. Branches and tags made or moved: {}.",
      count_of(published.revisions, "new revision"),
      report.lfs_files == 0
          ? ""
          : fmt::format(" with {} from Git LFS", count_of(report.lfs_files, "file")),
      published.known == 0 ? ""
                           : fmt::format("; the collection had {} others already", published.known),
      published.moved);
  if (report.compared_commits) {
    say("Compared with git: the parents and files of {} are the same.",
        count_of(*report.compared_commits, "commit"));
  }
  say("Compared with the server: {} as imported. {}", count_of(report.equal_refs, "ref"),
      report.differences.empty() ? "Nothing was left out or changed."
                                 : "The warnings name what was left out or changed.");
  if (published.known == 0) {
    say("Next: flr checkout {}", url.text());
  }
}

void require_none_refused(const Published& published) {
  for (const auto& [name, cause] : published.refused) {
    warn(fmt::format("{} stays as it is: {}", quote(name), cause));
  }
  if (!published.refused.empty()) {
    throw Error(Code::kConflict,
                fmt::format("cannot move {} of the branches and tags", published.refused.size()),
                "", "import them under other names with --prefix git/ and merge, or pass --force");
  }
}

void require_refs(std::size_t count, const char* source) {
  if (count == 0) {
    throw Error(Code::kInvalid, "there is nothing to import",
                fmt::format("the {} has no branch or tag", source),
                "check that it is the right one, and that the program that wrote it succeeded");
  }
}

// Reads the whole stream, and sends its content on the way.
std::vector<api::WholeRef> read_history(const File& stream, git::Flaws flaws,
                                        ImportedHistory& history,
                                        std::optional<Progress>& progress) {
  const auto read = [&](std::span<char> into) {
    const std::size_t count = stream.read(into);
    progress->advance(count);
    return count;
  };
  progress.emplace("Importing");
  std::vector<api::WholeRef> refs = git::read_stream(read, history, flaws);
  history.finish_content();
  progress.reset();
  return refs;
}

std::vector<api::WholeRef> read_clone(const GitClone& clone, ImportedHistory& history,
                                      std::optional<Progress>& progress, ImportReport& report) {
  std::vector<GitRef> chosen = refs_to_import(clone, history.differences);
  require_refs(chosen.size(), "clone");
  std::vector<std::string> tips(chosen.size());
  std::ranges::transform(chosen, tips.begin(), &GitRef::commit);
  read_history(clone.export_stream(tips).output(), git::Flaws::kMend, history, progress);
  report.compared_commits = compare_with_clone(clone, tips, history);

  std::vector<api::WholeRef> refs;
  for (auto& [ref, commit] : chosen) {
    ref.revision = history.revisions_by_git_id.at(commit);
    refs.push_back(std::move(ref));
  }
  return refs;
}

int run_import(const cli::Arguments& arguments) {
  const remote::Url url = collection_url(arguments.word(0));
  const Server server(url);
  check_import(server, arguments);

  std::optional<GitClone> clone;
  if (arguments.has("git")) {
    clone.emplace(arguments.required("git"));
  }
  std::optional<Progress> progress;
  LfsStore lfs(clone ? clone->lfs_folder() : "",
               [&](std::uint64_t bytes) { progress->advance(bytes); });
  ImportedHistory history(server.session(), lfs);
  ImportReport report;
  api::ImportRefs request{.force = arguments.has("force")};
  request.refs = clone
                     ? read_clone(*clone, history, progress, report)
                     : read_history(File::standard_input(), git::Flaws::kRefuse, history, progress);
  require_refs(request.refs.size(), "stream");

  request.default_branch = main_branch_of(request.refs, clone ? clone->current_branch() : "");
  add_prefix(request, arguments.value("prefix").value_or(""));
  report.published = publish_history(server, history, request);
  report.equal_refs = compare_refs(server.session(), request.refs, history.differences);
  note_lock_rules(server.session(), request, history);
  note_lfs(lfs, history.differences);
  report.lfs_files = lfs.found;
  report.differences = std::move(history.differences);

  arguments.has("json") ? print_import_report_json(report) : print_import_report(report, url);
  require_none_refused(report.published);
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
