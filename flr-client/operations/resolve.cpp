#include "flr-client/operations/resolve.h"

#include <algorithm>

#include "flr-client/workcopy/guessed_rename.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/revert.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/error.h"
#include "lib/content/path.h"
#include "lib/content/text_diff.h"
#include "lib/merge/merge_sides.h"
#include "lib/merge/text_merge.h"

namespace flr::client::operations {
namespace {

void check_no_markers(WorkingCopy& copy, const FileState& file) {
  if (file.has_file() && file.disk->stamp.size <= kMaxTextBytes &&
      has_conflict_markers(copy.disk().read(file.path, file.disk->mode))) {
    throw Error(Code::kConflict, "cannot resolve " + copy.quoted(file.path),
                "it still has conflict markers", {Reason::kMarkersLeft, {file.path}});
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

// My version of a text, as it was before it got conflict markers.
std::string kept_version(WorkingCopy& copy, const FileState& file) {
  std::optional<std::string> kept = copy.index().kept_versions.find(*file.row.conflict->mine);
  if (!kept) {
    throw Error(Code::kNotFound, "your version of " + copy.quoted(file.path) + " is no longer kept",
                "the index was rebuilt since the conflict arose",
                {Reason::kMarkedLines, {file.path}});
  }
  return std::move(*kept);
}

// Returns whether the path has a file afterwards.
bool take_mine(WorkingCopy& copy, Plan& plan, const FileState& file) {
  const Conflict& conflict = *file.row.conflict;
  if (conflict.kind == ConflictKind::kText) {
    plan.set_bytes(file.path, conflict.mine->mode, kept_version(copy, file));
    return true;
  }
  if (conflict.kind == ConflictKind::kFileOrFolder && conflict.mine) {
    const FileState& beside = plan.before(conflict.beside);
    plan.read_files();
    if (!beside.content) {
      throw Error(Code::kNotFound,
                  "your version was in " + copy.quoted(beside.path) + ", which is gone", "",
                  {Reason::kMyVersionGone, {beside.path}});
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

// Returns the name that my version gets.
std::string set_mine_aside(WorkingCopy& copy, Plan& plan, const FileState& file) {
  const Conflict& conflict = *file.row.conflict;
  std::string name = plan.name_beside(file.path, "mine");
  plan.read_files();
  if (conflict.kind == ConflictKind::kText) {
    plan.set_bytes(name, conflict.mine->mode, kept_version(copy, file));
  } else if (conflict.kind == ConflictKind::kWholeFile && file.content) {
    plan.set_copy(name, file.path, *file.content);
  } else {
    throw Error(Code::kInvalid, "cannot keep both versions of " + copy.quoted(file.path),
                "the conflict is not between two contents of it", "take one side");
  }
  return name;
}

bool take_theirs(WorkingCopy& copy, Plan& plan, const FileState& file) {
  const Conflict& conflict = *file.row.conflict;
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
  const Conflict& conflict = *file.row.conflict;
  const bool takes_back_beside =
      choice == Choice::kMine && conflict.kind == ConflictKind::kFileOrFolder && conflict.mine;
  // Asking for their version gives mine up, wherever it was put.
  const auto& spare =
      choice == Choice::kTheirs && !conflict.theirs ? conflict.mine : conflict.theirs;
  if (!takes_back_beside && !plan_drop_beside(plan, conflict.beside, spare)) {
    copy.warn(copy.quoted(conflict.beside) + " holds uncommitted work, so it stays");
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

void name_paths_without_conflict(WorkingCopy& copy, const std::vector<std::string>& paths,
                                 const std::vector<FileState>& conflicts) {
  for (const std::string& path : paths) {
    const auto is_in_it = [&](const FileState& file) { return is_within(file.path, path); };
    if (std::ranges::none_of(conflicts, is_in_it)) {
      copy.warn(copy.quoted(path) + " has no conflict, so it stays as it is");
    }
  }
}

}  // namespace

ResolveResult resolve(const Context& context, const ResolveRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  const Choice choice = request.choice;
  const std::vector<std::string> paths = copy.checked_paths(request.paths);
  require_tracked(copy, paths);
  std::vector<FileState> files = copy.index().rows(PathSet(paths));
  std::erase_if(files, [](const FileState& file) { return !file.row.conflict; });
  if (files.empty()) {
    throw Error(Code::kInvalid, "nothing to resolve", "there is no conflict there",
                {Reason::kNoConflict, paths});
  }

  // Deepest first, so that the choice for a folder overrides those for the files in it.
  Plan plan(copy, "resolve");
  ResolveResult result{paths_in(files)};
  for (auto left = files.size(); left > 0; --left) {
    const FileState& file = plan.before(files[left - 1].path);
    if (keeps_marked_text(*file.row.conflict, choice) && !request.force) {
      check_no_markers(copy, file);
    }
    if (choice == Choice::kFollow) {
      plan_follow_guess(copy, plan, file);
    } else if (choice == Choice::kBoth) {
      result.set_aside.push_back(set_mine_aside(copy, plan, file));
      plan_resolve(copy, plan, file, Choice::kTheirs);
    } else {
      plan_resolve(copy, plan, file, choice);
    }
  }
  plan.apply(copy.position());
  name_paths_without_conflict(copy, paths, files);

  for (const FileState& file : files) {
    const std::string& renamed = file.row.conflict->other_path;
    if (choice == Choice::kFollow && copy.index().find(renamed).conflict) {
      result.new_conflicts.push_back(renamed);
    }
  }
  return result;
}

}  // namespace flr::client::operations
