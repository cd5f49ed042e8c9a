#include <unistd.h>

#include <algorithm>

#include "flr-client/commands/commands.h"
#include "flr-client/migrate/git_clone.h"
#include "flr-client/migrate/publish.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/progress.h"
#include "lib/api/history_calls.h"
#include "lib/base/text.h"
#include "lib/git/syntax.h"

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
  if (!arguments.has("git") && is_terminal(stdin)) {
    throw Error(Code::kUsage, "there is no stream to import", "",
                "pipe one in, or name a clone with --git DIR");
  }
  if (const std::string prefix = arguments.value("prefix").value_or("");
      !git::is_ref_name(prefix + "branch")) {
    throw Error(Code::kUsage, quote(prefix) + " cannot start the name of a branch");
  }
  server.call(api::ImportRevisions{});
}

void report_lfs(const LfsStore& lfs) {
  for (const auto& [path, oid] : lfs.missing) {
    warn(fmt::format("the clone lacks the Git LFS content of {} ({})", quote(path), oid));
  }
  if (!lfs.missing.empty()) {
    warn(fmt::format(
        "kept {} in place of content; run 'git lfs fetch --all', then import again with --force",
        count_of(lfs.missing.size(), "LFS pointer")));
  }
}

int report_import(const Published& published, const api::Url& url, std::uint64_t lfs_files) {
  say("Imported {}{}{}. Branches and tags made or moved: {}.",
      count_of(published.revisions, "new revision"),
      lfs_files == 0 ? "" : fmt::format(" with {} from Git LFS", count_of(lfs_files, "file")),
      published.known == 0 ? ""
                           : fmt::format("; the collection had {} others already", published.known),
      published.moved);
  for (const auto& [name, cause] : published.refused) {
    warn(fmt::format("{} stays as it is: {}", quote(name), cause));
  }
  if (!published.refused.empty()) {
    throw Error(Code::kConflict,
                fmt::format("cannot move {} of the branches and tags", published.refused.size()),
                "", "import them under other names with --prefix git/ and merge, or pass --force");
  }
  if (published.known == 0) {
    say("Next: flr checkout {}", url.text());
  }
  return 0;
}

int run_import(const cli::Arguments& arguments) {
  const api::Url url = collection_url(arguments.word(0));
  const Server server(url);
  check_import(server, arguments);

  // Read the whole stream, and send its content on the way.
  std::optional<GitClone> clone;
  std::optional<PipedProgram> exporter;
  std::optional<LfsStore> lfs;
  std::optional<Progress> progress(std::in_place, "Importing");
  if (arguments.has("git")) {
    exporter.emplace(clone.emplace(arguments.required("git")).export_stream());
    lfs.emplace(clone->lfs_folder(), [&](std::uint64_t bytes) { progress->advance(bytes); });
  }
  const File standard_input(dup(STDIN_FILENO), "the standard input");
  const auto read = [&](std::span<char> into) {
    const std::size_t count = (exporter ? exporter->output() : standard_input).read(into);
    progress->advance(count);
    return count;
  };
  ImportedHistory history(server.session(), lfs ? &*lfs : nullptr);
  api::ImportRefs request{git::read_stream(read, history), arguments.has("force")};
  if (request.refs.empty()) {
    throw Error(Code::kInvalid, "there is nothing to import", "the stream has no branch or tag",
                "check that the program that wrote it succeeded");
  }
  history.finish_content();
  progress.reset();

  if (clone) {
    GitClone::adopt_remote_branches(request.refs);
  }
  request.default_branch = main_branch_of(request.refs, clone ? clone->current_branch() : "");
  add_prefix(request, arguments.value("prefix").value_or(""));
  const Published published = publish_history(server, history, request);
  std::ranges::for_each(history.warnings, warn);
  if (lfs) {
    report_lfs(*lfs);
  }
  return report_import(published, url, lfs ? lfs->found : 0);
}

}  // namespace

cli::Command import_command() {
  return {
      .name = "import",
      .words = "URL",
      .summary = "Bring in a history from git, or from any fast-import stream",
      .details =
          "Reads the stream from standard input, or with --git from a clone, whose Git LFS "
          "content comes too. Importing again adds only what is new. For admins of the "
          "collection.",
      .options = {{"git", 0, "DIR", "export from this clone"},
                  {"prefix", 0, "TEXT", "put this before the name of each branch"},
                  {"force", 0, "", "move branches and tags even if they have gone another way"}},
      .examples = {"flr import flr://127.0.0.1:4004/robot --git ~/src/robot",
                   "fossil export --git robot.fossil | flr import flr://127.0.0.1:4004/robot"},
      .run = run_import};
}

}  // namespace flr::client
