#include "flr-client/workcopy/guessed_rename.h"

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/merge/line_merge.h"
#include "lib/merge/merge_sides.h"
#include "lib/merge/text_merge.h"

namespace flr::client {

void plan_follow_guess(WorkingCopy& copy, Plan& plan, const FileState& file) {
  const Conflict& conflict = *file.row.conflict;
  const auto refusal = [&](const std::string& cause) {
    return Error(Code::kInvalid, "cannot follow a rename of " + copy.quoted(file.path), cause,
                 {Reason::kCannotFollowRename, {file.path}});
  };
  if (conflict.kind != ConflictKind::kGuessedRename) {
    throw refusal("its conflict is not about a similar file");
  }
  const FileState& renamed = plan.before(conflict.other_path);
  plan.read_files();
  if (!file.content || !renamed.content || !renamed.row.present || renamed.row.conflict) {
    throw refusal(fmt::format("it or {} is gone, or that has a conflict of its own",
                              copy.quoted(renamed.path)));
  }

  // The side that changed the old name is the one that has a version in the conflict.
  const FileState& mine = conflict.mine ? file : renamed;
  const FileState& theirs = conflict.mine ? renamed : file;
  const Merged versions{.sides = {conflict.base, mine.content, theirs.content},
                        .my_path = mine.path,
                        .their_path = theirs.path};
  LineMerger lines(copy.contents(), {copy.position().shown()});
  std::string my_text;
  std::optional<MergedText> merged;
  if (lines.may_merge(renamed.path, versions)) {
    my_text = copy.disk().read(mine.path, mine.content->mode);
    lines.contents().add(theirs.content->mode, copy.disk().read(theirs.path, theirs.content->mode));
    merged = lines.merge(renamed.path, versions.sides, my_text, "theirs");
  }
  if (!merged) {
    throw refusal("the two cannot be merged by lines");
  }

  const bool has_new_mode = file.content->mode != conflict.base->mode;
  plan.set_bytes(renamed.path, (has_new_mode ? file : renamed).content->mode, merged->text);
  Tracked row = renamed.row;
  if (merged->has_conflicts) {
    row.conflict = Conflict{.kind = ConflictKind::kText,
                            .mine = mine.content,
                            .theirs = conflict.mine ? renamed.content : conflict.theirs,
                            .base = conflict.base};
    copy.index().kept_versions.add(*mine.content, my_text);
  }
  if (!row.base && file.row.base) {
    row.moved_from = file.path;
  }
  plan.set_row(renamed.path, row);
  Tracked deleted;
  deleted.take_base_of(file.row);
  plan.set_row(file.path, deleted);
  plan.set_file(file.path, std::nullopt);
}

}  // namespace flr::client
