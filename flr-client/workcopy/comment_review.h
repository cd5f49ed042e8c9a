// What a change that is not committed yet, or any other, does to notes, plans and comments.
#pragma once

#include <optional>
#include <vector>

#include "flr-client/workcopy/changes.h"
#include "flr-client/workcopy/remark.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/comments/settings.h"

namespace flr::client {

// From the rules that the server last sent, and over those the ones on the disk.
comments::Settings local_settings(WorkingCopy& copy);

// Without the server, it cannot see other files, and flags only what the changed ones show.
// In order of kind, path and line.
std::vector<Remark> review_comments(WorkingCopy& copy, const comments::Settings& settings,
                                    Changes changes);

// For commands whose job is another. Nothing if the review fails, or would hold them up.
std::optional<std::vector<Remark>> review_in_passing(WorkingCopy& copy, Changes changes);

}  // namespace flr::client
