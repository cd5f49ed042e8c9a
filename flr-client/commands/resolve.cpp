#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "flr-client/workcopy/guessed_rename.h"
#include "flr-client/workcopy/revert.h"
#include "flr-client/workcopy/scan.h"
#include "lib/base/text.h"
#include "lib/content/text_diff.h"
#include "lib/merge/text_merge.h"

namespace flr::client {
namespace {

enum class Choice { kAsItIs, kMine, kTheirs, kFollow };

void check_no_markers(WorkingCopy& copy, const FileState& file) {
  if (file.has_file() && file.disk->stamp.size <= kMaxTextBytes &&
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
    Tracked deleted;
    deleted.take_base_of(file.row);
    plan.set_row(file.path, deleted);
  }
}

// Returns whether the path has a file afterwards.
bool take_mine(WorkingCopy& copy, Plan& plan, const FileState& file) {
  const Conflict& conflict = file.row.conflict;
  if (conflict.kind == ConflictKind::kText) {
    const std::optional<std::string> kept = copy.index().kept(*conflict.mine);
    if (!kept) {
      throw Error(Code::kNotFound,
                  "your version of " + quote(copy.shown(file.path)) + " is no longer kept",
                  "the index was rebuilt since the conflict arose",
                  "edit the marked lines, then run: flr resolve " + copy.pasteable(file.path));
    }
    plan.set_bytes(file.path, conflict.mine->mode, *kept);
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
  if (conflict.kind == ConflictKind::kRenamedTwice && conflict.theirs && file.has_file()) {
    // Their name holds both sides' edits already.
    return true;
  }
  // The server may lack what lies beside the file, as after a restore or an interrupted merge.
  const bool lies_beside =
      conflict.theirs && conflict.theirs != file.row.base && !conflict.beside.empty();
  if (lies_beside && plan.before(conflict.beside).content == conflict.theirs) {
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
  if (!row.present) {
    row.moved_from.clear();
  }
  plan.set_row(file.path, row);
}

// Marked lines are an edit that nobody has looked at, in whichever file stays as it is.
bool keeps_marked_text(const Conflict& conflict, Choice choice) {
  if (conflict.kind == ConflictKind::kRenamedTwice) {
    return choice == Choice::kAsItIs || (choice == Choice::kMine) == conflict.mine.has_value();
  }
  return conflict.kind == ConflictKind::kText && choice == Choice::kAsItIs;
}

Choice chosen(const cli::Arguments& arguments) {
  const std::string side = arguments.one_of("mine", "theirs");
  if (side.empty()) {
    return arguments.has("follow") ? Choice::kFollow : Choice::kAsItIs;
  }
  if (arguments.has("follow")) {
    throw Error(Code::kUsage, fmt::format("--follow and --{} exclude each other", side));
  }
  return side == "mine" ? Choice::kMine : Choice::kTheirs;
}

void name_paths_without_conflict(WorkingCopy& copy, const std::vector<std::string>& paths,
                                 const std::vector<FileState>& conflicts) {
  for (const std::string& path : paths) {
    const auto is_in_it = [&](const FileState& file) { return is_within(file.path, path); };
    if (std::ranges::none_of(conflicts, is_in_it)) {
      warn(quote(copy.shown(path)) + " has no conflict, so it stays as it is");
    }
  }
}

int run_resolve(const cli::Arguments& arguments) {
  const Choice choice = chosen(arguments);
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
    if (keeps_marked_text(file.row.conflict, choice) && !arguments.has("force")) {
      check_no_markers(copy, file);
    }
    if (choice == Choice::kFollow) {
      plan_follow_guess(copy, plan, file);
    } else {
      plan_resolve(copy, plan, file, choice);
    }
  }
  plan.apply(copy.position());
  name_paths_without_conflict(copy, paths, files);
  print_states(copy, "resolved", files);
  if (choice == Choice::kFollow) {
    for (const FileState& file : files) {
      if (const std::string& path = file.row.conflict.other_path;
          copy.index().find(path).conflict) {
        throw Error(Code::kConflict,
                    "both sides changed the same lines of " + quote(copy.shown(path)), "",
                    "edit the marked lines, then run: flr resolve " + copy.pasteable(path));
      }
    }
  }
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
                      {"follow", 0, "", "the similar file is this one, renamed: merge into that"},
                      {"force", 'f', "", "accept a file that still has conflict markers"}},
          .examples = {"flr resolve src/motor.c", "flr resolve boards/main.brd --theirs"},
          .run = run_resolve};
}

}  // namespace flr::client
