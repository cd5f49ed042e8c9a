#include <set>

#include "flr-client/commands/commands.h"
#include "flr-client/ui/output.h"
#include "flr-client/ui/printing.h"
#include "flr-client/workcopy/new_names.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/scan.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

// Throws unless the move can be made on the disk. Returns false if the user has made it already.
bool needs_moving(WorkingCopy& copy, const std::string& from, const std::string& to) {
  const auto refuse = [&](Code code, const std::string& cause, const char* hint) {
    return Error(
        code, fmt::format("cannot move {} to {}", quote(copy.shown(from)), quote(copy.shown(to))),
        cause, hint);
  };
  if (is_within(to, from)) {
    throw refuse(Code::kInvalid, "that is the same place, or inside it", "name another place");
  }
  const auto source = copy.disk().examine(from);
  const auto target = copy.disk().examine(to);
  if (!source && !target) {
    throw refuse(Code::kNotFound, "it is missing from the disk",
                 "bring it back first with 'flr revert'");
  }
  // On a disk that ignores case, the new spelling finds the old file.
  const bool is_respelling = source && target && source->stamp.inode == target->stamp.inode &&
                             ascii_lower(from) == ascii_lower(to);
  if (source && target && !is_respelling) {
    throw refuse(Code::kExists, "something of that name exists",
                 "choose another name, or remove that first");
  }
  return source.has_value();
}

void move_row(WorkingCopy& copy, const View& view, const FileState& file, const std::string& to,
              const std::set<std::string>& given_up_names) {
  Tracked target = copy.index().find(to);
  if (target.present || file.row.conflict || target.conflict) {
    throw Error(
        Code::kConflict, "cannot move " + quote(copy.shown(file.path)),
        target.present ? quote(copy.shown(to)) + " is tracked already" : "it is in conflict",
        target.present ? "choose another name, or run 'flr rm' on that first"
                       : "run 'flr resolve' first");
  }
  Tracked source = file.row;
  source.present = false;
  source.moved_from.clear();
  copy.index().put(file.path, source);

  // A file that moves twice still comes from its first name. One that took a moved file's name is
  // new.
  const bool is_committed = file.row.base && !given_up_names.contains(file.path);
  check_new_name(copy, view, to);
  target.present = true;
  target.moved_from = target.base ? "" : (is_committed ? file.path : file.row.moved_from);
  target.seen = file.row.seen;
  target.stamp = file.row.stamp;
  copy.index().put(to, target);
}

int run_mv(const cli::Arguments& arguments) {
  WorkingCopy copy(WorkingCopy::Use::kChange);
  const std::string from = copy.path_of(arguments.word(0));
  std::string to = copy.path_of(arguments.word(1));
  require_tracked(copy, {from});
  const auto source = copy.disk().examine(from);
  const auto target = copy.disk().examine(to);
  const bool into_folder = target ? target->is_folder() && ascii_lower(from) != ascii_lower(to)
                                  : arguments.word(1).ends_with('/');
  // A folder that is gone may have been renamed to the target, but a file can only have moved into
  // it.
  if (into_folder && (source || copy.index().find(from).present)) {
    to = join_path(to, base_name(from));
  }
  std::vector<FileState> files = copy.index().rows(PathSet({from}));
  std::erase_if(files, [](const FileState& file) { return !file.row.present; });
  if (files.empty() && copy.index().rows(PathSet({to})).empty()) {
    throw Error(Code::kNotFound, "cannot move " + quote(copy.shown(from)),
                "it is marked as deleted",
                "bring it back first with 'flr revert', or track the new name with 'flr add'");
  }
  const bool moves = needs_moving(copy, from, to);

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
  if (moves) {
    copy.disk().move(from, to);
  }
  transaction.commit();
  save_origin(copy.root(), copy.index());

  for (auto folder = parent_path(from); !folder.empty() && copy.disk().remove_if_empty(folder);) {
    folder = parent_path(folder);
  }
  print_state("renamed", fmt::format("{} -> {}", copy.shown(from), copy.shown(to)));
  return 0;
}

}  // namespace

cli::Command mv_command() {
  return {.name = "mv",
          .words = "OLD NEW",
          .summary = "Move or rename a file or folder",
          .details =
              "If you have moved it already, this only records that. History also follows renames "
              "made without it, as long as half the content stays.",
          .examples = {"flr mv motor.c src/motor.c"},
          .run = run_mv};
}

}  // namespace flr::client
