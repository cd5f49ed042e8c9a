#include <algorithm>

#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "flr-client/workcopy/ignores.h"
#include "flr-client/workcopy/new_names.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/scan.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

// Refuses a path that the user named but that cannot be added, and remarks on an empty folder.
void check_named(WorkingCopy& copy, const std::string& path, bool force) {
  const FileState file = inspect(copy, path);
  const std::string name = quote(copy.shown(path));
  if (!file.disk) {
    throw Error(Code::kNotFound, "cannot add " + name, "there is no such file or folder",
                "check the name; it is taken as it is, never as a pattern");
  }
  if (file.disk->is_special) {
    throw Error(Code::kInvalid, "cannot add " + name, "it is a device, pipe or socket",
                "add only files and symlinks");
  }
  if (force || path.empty() || file.row.present) {
    return;
  }
  if (const auto reason = why_ignored(copy.index(), copy.disk(), path)) {
    throw Error(Code::kInvalid, "cannot add " + name, *reason,
                "to add it all the same, run: flr add --force " + copy.pasteable(path));
  }
}

void remark_on_empty_folders(WorkingCopy& copy, const std::string& folder, const Ignores& around) {
  std::vector<std::pair<std::string, DiskFile>> items;
  try {
    items = copy.disk().list(folder);
  } catch (const Error& error) {
    // The scan has named it already.
    if (error.code() == Code::kForbidden) {
      return;
    }
    throw;
  }
  if (items.empty()) {
    warn(fmt::format("the empty folder {} is not kept: a folder exists only through its files",
                     quote(copy.shown(folder))));
  }
  const Ignores ignores = around.inside(copy.disk(), folder);
  for (const auto& [name, file] : items) {
    const std::string path = join_path(folder, name);
    if (file.is_folder() && !is_reserved_name(name) && !ignores.ignores(path, true)) {
      remark_on_empty_folders(copy, path, ignores);
    }
  }
}

int run_add(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kChange);
  const bool force = arguments.has("force");
  const std::vector<std::string> paths = copy.paths_of(arguments.words);
  for (const std::string& path : paths) {
    check_named(copy, path, force);
  }

  std::vector<FileState> files = scan(copy, PathSet(paths), {.ignored = force});
  std::erase_if(files, [force](const FileState& file) {
    return file.row.present || !file.has_file() || (file.ignored && !force);
  });
  const View view = copy.position().view;
  sqlite::Transaction transaction(copy.index().database());
  for (FileState& file : files) {
    check_new_name(copy, view, file.path);
    file.row.present = true;
    copy.index().put(file.path, file.row);
  }
  transaction.commit();
  save_origin(copy.root(), copy.index());

  for (const std::string& path : paths) {
    if (copy.disk().examine(path).value_or(DiskFile()).is_folder()) {
      remark_on_empty_folders(copy, path, Ignores(copy.index()).around(copy.disk(), path));
    }
  }
  print_states(copy, "added", files);
  if (files.empty()) {
    say("There is nothing new to add.");
  }
  return 0;
}

}  // namespace

cli::Command add_command() {
  return {.name = "add",
          .words = "PATH...",
          .summary = "Start tracking files",
          .details =
              "A folder adds the files in it, but for those that .flrignore or .gitignore rule "
              "out. Empty folders are not kept.",
          .options = {{"force", 'f', "", "add ignored files too"}},
          .examples = {"flr add src/motor.c boards"},
          .run = run_add};
}

}  // namespace flr::client
