#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/merge.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/update.h"
#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

// A mistyped name would take files off the disk. A folder that is only there is about to be added.
void require_folder(WorkingCopy& copy, const std::string& path) {
  if (!copy.disk().examine(path)) {
    remote::require_path(copy.server().session(), copy.position().revision, path);
  }
}

View wanted_view(WorkingCopy& copy, const cli::Arguments& arguments) {
  const std::vector<std::string> only = copy.paths_of(arguments.words);
  for (const std::string& path : only) {
    require_folder(copy, path);
  }

  // In byte order, so that a folder never overrides what is said about one inside it.
  std::map<std::string, bool> changes;
  for (const std::string& path : copy.paths_of(arguments.values("remove"))) {
    require_folder(copy, path);
    changes[path] = false;
  }
  for (const std::string& path : copy.paths_of(arguments.values("add"))) {
    if (files_at(copy.server(), copy.position().revision, {path}).empty()) {
      warn(fmt::format("nothing is committed at {} yet", quote(copy.shown(path))));
    }
    changes[path] = true;
  }
  View view = arguments.has("all") || !only.empty() ? View::only(only) : copy.position().view;
  for (const auto& [path, is_in] : changes) {
    view.set(path, is_in);
  }
  return view;
}

// Returns the count of files that leave.
std::size_t plan_narrowing(WorkingCopy& copy, Plan& plan, const View& view) {
  std::vector<FileState> files = copy.index().rows(PathSet());
  std::erase_if(files, [&](const FileState& file) { return view.contains(file.path); });
  plan.read_files(files);
  for (const FileState& tracked : files) {
    const FileState& file = plan.before(tracked.path);
    if (file.row.conflict || file.working() != file.row.base) {
      throw Error(Code::kConflict, "cannot narrow the view",
                  quote(copy.shown(file.path)) + " has uncommitted changes, and would leave it",
                  "nothing was changed; commit, shelve or revert them first");
    }
    if (file.row.present) {
      plan.set_file(file.path, std::nullopt);
    }
    plan.set_row(file.path, {});
  }
  return files.size();
}

// Returns the count of files that come.
std::size_t plan_widening(WorkingCopy& copy, Plan& plan, const View& view) {
  const Position position = copy.position();
  std::size_t count = 0;
  for (const Change& file :
       remote::compare_all(copy.server().session(), 0, position.revision, view.folders(true))) {
    if (view.contains(file.path) && !position.view.contains(file.path)) {
      plan.set_file(file.path, file.after);
      plan.set_row(file.path, Tracked::clean(file.after));
      ++count;
    }
  }
  return count;
}

void change_view(WorkingCopy& copy, const cli::Arguments& arguments) {
  require_no_merge(copy, "change the view");
  Position position = copy.position();
  position.view = wanted_view(copy, arguments);
  Plan plan(copy);
  const std::size_t removed = plan_narrowing(copy, plan, position.view);
  const std::size_t fetched = plan_widening(copy, plan, position.view);
  plan.apply(position);
  copy.trim_originals();
  refresh_locks_and_rules(copy);
  if (!arguments.has("json")) {
    say("Fetched {}, and removed {}.", count_of(fetched, "file"), removed);
  }
}

int run_view(const cli::Arguments& arguments) {
  if (arguments.has("all") && !arguments.words.empty()) {
    throw Error(Code::kUsage, "--all and a list of folders exclude each other");
  }
  const bool changes = arguments.has("all") || arguments.has("add") || arguments.has("remove") ||
                       !arguments.words.empty();
  WorkingCopy copy(changes ? WorkingCopy::Use::kChange : WorkingCopy::Use::kRead);
  if (changes) {
    change_view(copy, arguments);
  }

  const View view = copy.position().view;
  const std::vector<std::string> taken = view.folders(true);
  const std::vector<std::string> left = view.folders(false);
  if (arguments.has("json")) {
    print_json(nymph::Struct{{"folders", nymph::Array(taken.begin(), taken.end())},
                             {"except", nymph::Array(left.begin(), left.end())}});
    return 0;
  }
  say("In view:{}", taken.empty() ? " nothing" : "");
  for (const std::string& folder : taken) {
    say("  {}", folder.empty() ? "everything" : printable(folder));
  }
  for (const std::string& folder : left) {
    say("  except {}", printable(folder));
  }
  return 0;
}

}  // namespace

cli::Command view_command() {
  return {.name = "view",
          .words = "[FOLDER...]",
          .summary = "Show or change which folders are checked out",
          .details =
              "With FOLDER, only those stay in view. Files that leave it are removed from your "
              "disk, never from the collection.",
          .options = {{"add", 0, "FOLDER", "take this in too", true},
                      {"remove", 0, "FOLDER", "leave this out", true},
                      {"all", 0, "", "take in everything"},
                      kJsonOption},
          .examples = {"flr view firmware docs", "flr view --add boards --remove docs/scans"},
          .run = run_view};
}

}  // namespace flr::client
