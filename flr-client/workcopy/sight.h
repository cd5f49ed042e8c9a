// Keeps a working copy in step with the folders that its user may see.
//
// An update asks only what changed between two revisions, so it would miss a change of rights. The
// index therefore remembers the server's `sight` under which its rows were made.
#pragma once

#include <string>
#include <vector>

#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

std::string recorded_sight(Index& index);
void record_sight(Index& index, const std::string& sight);
// Records a sight that no server has, so that the next follow_sight() looks at every file.
void unsettle_sight(Index& index);

bool has_sight_changed(WorkingCopy& copy);

// Asks the server. The result keeps the order of `paths`.
std::vector<std::string> hidden_among(WorkingCopy& copy, const std::vector<std::string>& paths);

// If the sight has changed: removes the files that are hidden now, fetches those that have become
// visible, and says so. A hidden file with uncommitted work stays on the disk, untracked. Call it
// before any plan that brings in files from the server. Throws kOutOfDate during a merge.
void follow_sight(WorkingCopy& copy);

}  // namespace flr::client
