// Opens a working copy's index, building it anew from the server if it is damaged.
//
// No file of the user's is touched, so edits stay edits. What only the index knew is lost: added
// files are untracked again, deleted ones are missing, and conflicts are no longer marked.
#pragma once

#include <filesystem>
#include <memory>

#include "flr-client/workcopy/index.h"

namespace flr::client {

// Needs the working copy's lock. Damage that shows later is marked for the next command.
std::unique_ptr<Index> open_index(const std::filesystem::path& root);

// Makes the next command rebuild the index.
void mark_index_damaged(const std::filesystem::path& root);

}  // namespace flr::client
