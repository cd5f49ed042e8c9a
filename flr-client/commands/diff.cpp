#include <map>

#include "flr-client/commands/commands.h"
#include "flr-client/ui/diff_view.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/scan.h"
#include "lib/api/json.h"
#include "lib/api/reading.h"
#include "lib/base/text.h"
#include "lib/content/patch.h"

namespace flr::client {
namespace {

// A missing file shows as deleted: that is how the disk looks.
std::optional<Entry> as_on_disk(const FileState& file) {
  return file.is_missing() ? std::nullopt : file.working();
}

std::vector<Change> uncommitted_changes(WorkingCopy& copy, const PathSet& paths) {
  std::vector<Change> changes;
  for (const FileState& file : changed_files(copy, paths)) {
    if (as_on_disk(file) != file.row.base) {
      changes.push_back({file.path, file.row.base, as_on_disk(file), file.row.moved_from});
    }
  }
  return changes;
}

std::vector<Change> changes_since(WorkingCopy& copy, std::uint64_t revision, const PathSet& paths) {
  const View view = copy.position().view;
  std::map<std::string, Change> by_path;
  for (const Change& file : api::compare_all(copy.server().session(), 0, revision, paths.roots())) {
    if (view.contains(file.path)) {
      by_path[file.path] = {.path = file.path, .before = file.after};
    }
  }
  std::vector<FileState> files = scan(copy, paths);
  learn_contents(copy, files);
  for (const FileState& file : files) {
    Change& change = by_path[file.path];
    change = {file.path, change.before, as_on_disk(file), file.row.moved_from};
  }

  // Renames that were committed since then.
  for (const Change& committed : api::compare_all(copy.server().session(), revision,
                                                  copy.position().shown(), paths.roots())) {
    if (const auto found = by_path.find(committed.path);
        found != by_path.end() && !committed.from.empty()) {
      found->second.from = committed.from;
    }
  }
  std::vector<Change> changes;
  for (auto& [path, change] : by_path) {
    if (change.before != change.after) {
      changes.push_back(std::move(change));
    }
  }
  return changes;
}

// A path that neither revision has is a typing error, not an empty diff.
void require_in_either(WorkingCopy& copy, const std::string& path, std::uint64_t first,
                       std::uint64_t second) {
  try {
    copy.server().call(api::Browse{.revision = first, .path = path, .limit = 1});
  } catch (const Error&) {
    copy.server().call(api::Browse{.revision = second, .path = path, .limit = 1});
  }
}

std::vector<Change> changes_in_range(WorkingCopy& copy, const std::string& range,
                                     const std::vector<std::string>& paths) {
  const auto ends = split(range, ':');
  if (ends.empty() || ends.size() > 2 || ends.front().empty() || ends.back().empty()) {
    throw Error(Code::kUsage, quote(range) + " is neither a revision nor a range", "",
                "write -r A or -r A:B");
  }
  const auto number_of = [&](std::string_view rev) {
    return copy.server().call(api::Resolve{std::string(rev)}).revision.number;
  };
  const std::uint64_t from = number_of(ends.front());
  const std::uint64_t to = ends.size() == 2 ? number_of(ends.back()) : copy.position().shown();
  for (const std::string& path : paths) {
    if (!copy.disk().examine(path)) {
      require_in_either(copy, path, from, to);
    }
  }
  return ends.size() == 2 ? api::compare_all(copy.server().session(), from, to, paths)
                          : changes_since(copy, from, PathSet(paths));
}

int run_diff(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kRead);
  const std::vector<std::string> paths = copy.paths_of(arguments.words);
  const std::optional<std::string> range = arguments.value("revision");
  if (!range) {
    require_known(copy, paths);
  }
  std::vector<Change> changes =
      range ? changes_in_range(copy, *range, paths) : uncommitted_changes(copy, PathSet(paths));
  copy.unlock();

  if (arguments.has("json")) {
    print_json(api::json_of(fold_renames(std::move(changes))));
    return 0;
  }
  start_pager();
  if (arguments.has("summary")) {
    show_summary(std::move(changes));
  } else {
    const bool is_between_revisions = range && range->find(':') != std::string::npos;
    show_patch(copy, std::move(changes), is_between_revisions ? NewSide::kServer : NewSide::kDisk);
  }
  return 0;
}

}  // namespace

cli::Command diff_command() {
  return {.name = "diff",
          .words = "[PATH...]",
          .summary = "Show changes as a patch",
          .details =
              "Shows your uncommitted changes; with -r A, your files against revision A; with -r "
              "A:B, two revisions. 'patch -p1' applies the result in a working copy's root. For a "
              "binary file it gives the sizes.",
          .options = {{"revision", 'r', "A[:B]", "what to compare"},
                      {"summary", 's', "", "only name the files"},
                      kJsonOption},
          .examples = {"flr diff", "flr diff -r 12:15 src"},
          .run = run_diff};
}

}  // namespace flr::client
