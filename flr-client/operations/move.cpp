#include "flr-client/operations/move.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "flr-client/workcopy/new_names.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/view.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/os/names.h"
#include "lib/sqlite/database.h"

namespace flr::client::operations {
namespace {

// Throws unless the move can be made on the disk. Returns false if the user has made it already, or
// if `is_unheld` says that the disk never had the source.
bool needs_moving(WorkingCopy& copy, const std::string& from, const std::string& to,
                  bool is_unheld) {
  const auto refuse = [&](Code code, const std::string& cause, auto way_out) {
    return Error(code, fmt::format("cannot move {} to {}", copy.quoted(from), copy.quoted(to)),
                 cause, way_out);
  };
  if (is_within(to, from)) {
    throw refuse(Code::kInvalid, "that is the same place, or inside it", "name another place");
  }
  if (const std::optional<std::string> reason = why_cannot_hold(to)) {
    throw refuse(Code::kInvalid, *reason, "choose another name");
  }
  const auto source = copy.disk().examine(from);
  const auto target = copy.disk().examine(to);
  if (!source && !target && !is_unheld) {
    throw refuse(Code::kNotFound, "it is missing from the disk",
                 Details{Reason::kMovingMissingFile, {from}});
  }
  // On a disk that ignores case, the new spelling finds the old file.
  const bool is_respelling = source && target && source->stamp.inode == target->stamp.inode &&
                             ascii_lower(from) == ascii_lower(to);
  if ((source || is_unheld) && target && !is_respelling) {
    throw refuse(Code::kExists, "something of that name exists",
                 "choose another name, or remove that first");
  }
  return source.has_value();
}

void move_row(WorkingCopy& copy, const View& view, const FileState& file, const std::string& to,
              const std::set<std::string>& given_up_names) {
  Tracked target = copy.index().find(to);
  const auto failure = [&] { return "cannot move " + copy.quoted(file.path); };
  if (target.present) {
    throw Error(Code::kConflict, failure(), copy.quoted(to) + " is tracked already",
                {Reason::kMovingOntoTracked, {to}});
  }
  if (file.row.conflict || target.conflict) {
    throw Error(Code::kConflict, failure(), "it is in conflict",
                {Reason::kMovingConflict, {file.path}});
  }
  Tracked source = file.row;
  source.present = false;
  source.moved_from.clear();
  source.left_out = LeftOut::kNo;
  copy.index().put(file.path, source);

  // A file that moves twice still comes from its first name. One that took a moved file's name is
  // new.
  const bool is_committed = file.row.base && !given_up_names.contains(file.path);
  check_new_name(copy, view, to);
  target.present = true;
  target.moved_from = target.base ? "" : (is_committed ? file.path : file.row.moved_from);
  // On a disk without modes, this also carries the file's mode.
  target.seen = file.row.seen ? file.row.seen : file.row.base;
  target.left_out = file.row.left_out == LeftOut::kName ? LeftOut::kName : target.left_out;
  target.stamp = file.row.seen ? file.row.stamp : Stamp();
  copy.index().put(to, target);
}

// Returns the rows of the kept empty folders as they are after the move.
KeptFolders moved_folders(const KeptFolders& folders, const std::string& from,
                          const std::string& to) {
  KeptFolders moved = folders;
  for (const auto& [path, row] : folders) {
    if (row.present && is_within(path, from)) {
      moved[path].present = false;
      moved[to + path.substr(from.size())].present = true;
    }
  }
  return moved;
}

// The last name stays as it was typed, unless it is that of something else on the disk.
std::string target_of(WorkingCopy& copy, const std::string& from, const std::string& typed) {
  std::string known = copy.checked_path(typed);
  if (!names_ignore_case() || known.empty() || (known != from && copy.disk().examine(known))) {
    return known;
  }
  return join_path(parent_path(known), base_name(typed));
}

// Files that were left out for their old names come to the disk under their new ones.
void fetch_unheld(WorkingCopy& copy, const std::string& to) {
  std::optional<Plan> plan;
  for (const FileState& file : copy.index().rows(PathSet({to}))) {
    if (file.row.present && inspect(copy, file.path).is_unheld()) {
      (plan ? *plan : plan.emplace(copy)).set_file(file.path, file.held());
    }
  }
  if (plan) {
    plan->apply(copy.position());
  }
}

}  // namespace

MoveResult move(const Context& context, const MoveRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  const std::string from = copy.checked_path(request.from);
  std::string to = target_of(copy, from, request.to);
  copy.require_none_waiting();
  require_tracked(copy, {from});
  const auto source = copy.disk().examine(from);
  const auto target = copy.disk().examine(to);
  const bool is_respelling = names_ignore_case() && name_key(from) == name_key(to);
  const bool into_folder = target ? target->is_folder() && ascii_lower(from) != ascii_lower(to)
                                  : request.is_to_a_folder && !is_respelling;
  // A folder that is gone may have been renamed to the target, but a file can only have moved into
  // it.
  if (into_folder && (source || copy.index().find(from).present)) {
    to = join_path(to, base_name(from));
  }
  std::vector<FileState> files = copy.index().rows(PathSet({from}));
  std::erase_if(files, [](const FileState& file) { return !file.row.present; });
  const KeptFolders folders = moved_folders(copy.index().folders.all(), from, to);
  const bool moves_folders = folders != copy.index().folders.all();
  if (files.empty() && !moves_folders && !copy.index().has_rows(to)) {
    throw Error(Code::kNotFound, "cannot move " + copy.quoted(from), "it is marked as deleted",
                {Reason::kMovingDeletedFile, {from}});
  }
  const auto is_unheld = [](const FileState& file) { return file.is_unheld(); };
  const bool is_all_unheld = !source && !files.empty() && std::ranges::all_of(files, is_unheld);
  const bool moves = needs_moving(copy, from, to, is_all_unheld);

  // The rows change only if the rename succeeds. After a crash in between, running this again
  // finds the file moved, and records that.
  const View view = copy.position().view;
  std::set<std::string> given_up_names;
  for (const FileState& file : copy.index().marked_rows()) {
    given_up_names.insert(file.row.moved_from);
  }
  sqlite::Transaction transaction(copy.index().database());
  for (const FileState& file : files) {
    move_row(copy, view, file, to + file.path.substr(from.size()), given_up_names);
  }
  if (moves_folders) {
    check_new_name(copy, view, to);
    copy.index().folders.replace(folders);
  }
  if (moves) {
    copy.disk().move(from, to);
  }
  transaction.commit();
  save_origin(copy.root(), copy.index());
  if (std::ranges::any_of(files, is_unheld)) {
    fetch_unheld(copy, to);
  }

  const auto is_kept = [&](std::string_view folder) {
    return folders.contains(folder) && folders.find(folder)->second.present;
  };
  for (auto folder = parent_path(from);
       !folder.empty() && !is_kept(folder) && copy.disk().remove_if_empty(folder);) {
    folder = parent_path(folder);
  }
  return {from, to};
}

}  // namespace flr::client::operations
