// Showing changes as a patch, as a list or as JSON, for `flr diff`, `show` and `log`.
#pragma once

#include "flr-client/workcopy/changes.h"
#include "lib/cli/command.h"
#include "lib/comments/part_diff.h"
#include "lib/nymph/value.h"

namespace flr::client {

inline const cli::Option kCommentsOption{"comments", 0, "", "show only what changed in comments"};
inline const cli::Option kCodeOption{"code", 0, "", "show only what changed outside of comments"};
// What those two ask for. Throws kUsage.
comments::Part part_asked_for(const cli::Arguments& arguments);

// Gives `take` the diff of each file that has one in that part.
void for_each_diff(WorkingCopy& copy, Changes changes, comments::Part part,
                   const std::function<void(const FileDiff&)>& take);

// With --summary only the names.
void show_changes(WorkingCopy& copy, Changes changes, const cli::Arguments& arguments);
// For a part, each change has its `lines` too.
nymph::Array changes_json(WorkingCopy& copy, Changes changes, comments::Part part);

}  // namespace flr::client
