#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/scan.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

int run_rm(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kChange);
  const std::vector<std::string> paths = copy.paths_of(arguments.words);
  require_tracked(copy, paths);
  std::vector<FileState> files = copy.index().rows(PathSet(paths));
  std::erase_if(files, [](const FileState& file) { return !file.row.present; });

  Plan plan(copy, "rm");
  plan.read_files(files);
  for (const FileState& tracked : files) {
    const FileState& file = plan.before(tracked.path);
    Tracked row = file.row;
    row.present = false;
    row.moved_from.clear();
    plan.set_row(file.path, row);
    if (arguments.has("keep")) {
      continue;
    }
    // A renamed file's content is as safe on the server as any other.
    const auto committed =
        file.row.base ? file.row.base : copy.index().find(file.row.moved_from).base;
    if (file.has_file() && file.content != committed && !arguments.has("force")) {
      throw Error(Code::kConflict, "cannot remove " + quote(copy.shown(file.path)),
                  "it has content that is not committed",
                  "nothing was changed; pass --keep to only stop tracking it, or --force to delete "
                  "it anyway");
    }
    plan.set_file(file.path, std::nullopt);
  }
  plan.apply(copy.position());
  print_states(copy, "deleted", files);
  return 0;
}

}  // namespace

cli::Command rm_command() {
  return {.name = "rm",
          .words = "PATH...",
          .summary = "Delete files, and stop tracking them",
          .details = "The next commit records it. Untracked files in a folder stay.",
          .options = {{"keep", 0, "", "leave the files on the disk"},
                      {"force", 'f', "", "delete uncommitted content too"}},
          .examples = {"flr rm boards/old.brd"},
          .run = run_rm};
}

}  // namespace flr::client
