#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "flr-client/workcopy/revert.h"
#include "flr-client/workcopy/scan.h"
#include "lib/base/text.h"
#include "lib/content/text_diff.h"

namespace flr::client {
namespace {

enum class Choice { kAsItIs, kMine, kTheirs };

void check_no_markers(WorkingCopy& copy, const FileState& file) {
  if (file.has_file() && file.disk->stamp.size <= kMostTextBytes &&
      has_conflict_markers(copy.disk().read(file.path, file.disk->mode))) {
    throw Error(Code::kConflict, "cannot resolve " + quote(copy.shown(file.path)),
                "it still has conflict markers",
                "edit the lines between <<<<<<< and >>>>>>>, or pass --mine or --theirs; --force "
                "keeps the markers");
  }
}

// The folder goes, with its tracked files, so that a file can have its name.
void remove_folder(WorkingCopy& copy, Plan& plan, const std::string& folder) {
  for (FileState& file : copy.index().rows_below(folder)) {
    if (file.row.present) {
      plan.set_file(file.path, std::nullopt);
    }
    plan.set_row(file.path, {.base = file.row.base, .ahead = file.row.ahead});
  }
}

// Returns whether the path has a file afterwards.
bool take_mine(WorkingCopy& copy, Plan& plan, const FileState& file) {
  const Conflict& conflict = file.row.conflict;
  if (conflict.kind == ConflictKind::kText) {
    plan.set_bytes(file.path, conflict.mine->mode, copy.index().kept(*conflict.mine).value());
    return true;
  }
  if (conflict.kind == ConflictKind::kFileOrFolder && conflict.mine) {
    const FileState& beside = plan.before(conflict.beside);
    plan.read_files();
    if (!beside.content) {
      throw Error(Code::kNotFound,
                  "your version was in " + quote(copy.shown(beside.path)) + ", which is gone", "",
                  "put it back, or pass --theirs");
    }
    remove_folder(copy, plan, file.path);
    plan.set_copy(file.path, beside.path, *beside.content);
    plan.set_file(beside.path, std::nullopt);
    return true;
  }
  if (!conflict.mine && conflict.kind != ConflictKind::kWholeFile) {
    plan.set_file(file.path, std::nullopt);
    return false;
  }
  // Mine is what is on the disk, with any edits since.
  return file.has_file();
}

bool take_theirs(WorkingCopy& copy, Plan& plan, const FileState& file) {
  const Conflict& conflict = file.row.conflict;
  if (conflict.kind == ConflictKind::kFileOrFolder && conflict.theirs) {
    remove_folder(copy, plan, file.path);
  }
  // An interrupted merge may have put text beside the file that the server does not have.
  const bool is_made_here = conflict.kind == ConflictKind::kWholeFile && !conflict.mine &&
                            conflict.theirs && conflict.theirs != file.row.base &&
                            !conflict.beside.empty();
  if (is_made_here && plan.before(conflict.beside).content == conflict.theirs) {
    plan.set_copy(file.path, conflict.beside, *conflict.theirs);
  } else {
    plan.set_file(file.path, conflict.theirs);
  }
  return conflict.theirs.has_value();
}

void plan_resolve(WorkingCopy& copy, Plan& plan, const FileState& file, Choice choice) {
  const Conflict& conflict = file.row.conflict;
  const bool takes_back_beside =
      choice == Choice::kMine && conflict.kind == ConflictKind::kFileOrFolder && conflict.mine;
  // Asking for their version gives mine up, wherever it was put.
  const auto& spare =
      choice == Choice::kTheirs && !conflict.theirs ? conflict.mine : conflict.theirs;
  if (!takes_back_beside && !plan_drop_beside(plan, conflict.beside, spare)) {
    warn(quote(copy.shown(conflict.beside)) + " holds uncommitted work, so it stays");
  }

  Tracked row = file.row;
  row.conflict = {};
  if (choice == Choice::kAsItIs) {
    row.present = file.has_file();
  } else {
    row.present =
        choice == Choice::kMine ? take_mine(copy, plan, file) : take_theirs(copy, plan, file);
  }
  plan.set_row(file.path, row);
}

int run_resolve(const cli::Arguments& arguments) {
  const std::map<std::string, Choice> choices = {
      {"", Choice::kAsItIs}, {"mine", Choice::kMine}, {"theirs", Choice::kTheirs}};
  const Choice choice = choices.at(arguments.one_of("mine", "theirs"));
  WorkingCopy copy(WorkingCopy::Use::kChange);
  const std::vector<std::string> paths = copy.paths_of(arguments.words);
  require_tracked(copy, paths);
  std::vector<FileState> files = copy.index().rows(PathSet(paths));
  std::erase_if(files, [](const FileState& file) { return !file.row.conflict; });
  if (files.empty()) {
    throw Error(Code::kInvalid, "nothing to resolve", "there is no conflict there",
                "'flr status' lists the conflicts");
  }

  // Deepest first, so that the choice for a folder overrides those for the files in it.
  Plan plan(copy, "resolve");
  for (auto left = files.size(); left > 0; --left) {
    const FileState& file = plan.before(files[left - 1].path);
    if (choice == Choice::kAsItIs && file.row.conflict.kind == ConflictKind::kText &&
        !arguments.has("force")) {
      check_no_markers(copy, file);
    }
    plan_resolve(copy, plan, file, choice);
  }
  plan.apply(copy.position());
  print_states(copy, "resolved", files);
  return 0;
}

}  // namespace

cli::Command resolve_command() {
  return {.name = "resolve",
          .words = "PATH...",
          .summary = "Mark a conflict as settled",
          .details =
              "Accepts the file as it is now, or replaces the whole of it with one side's version.",
          .options = {{"mine", 0, "", "take your version"},
                      {"theirs", 0, "", "take their version"},
                      {"force", 'f', "", "accept a file that still has conflict markers"}},
          .examples = {"flr resolve src/motor.c", "flr resolve boards/main.brd --theirs"},
          .run = run_resolve};
}

}  // namespace flr::client
