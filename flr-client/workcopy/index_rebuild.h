// Opens a working copy's index, building it anew from the server if it is damaged.
//
// No file of the user's is touched, so edits stay edits. The marks that .flr/origin keeps come
// back. What only the index knew is lost: outside a merge, added files are untracked again, and
// deleted ones are missing.
#pragma once

#include <filesystem>
#include <memory>

#include "flr-client/workcopy/context.h"
#include "flr-client/workcopy/index.h"

namespace flr::client {

// What to do if the server no longer has the revisions that the working copy stands on.
enum class IfParted { kRefuse, kGoOn };

// Needs the working copy's lock. Damage that shows later is marked for the next command.
std::unique_ptr<Index> open_index(const Context& context, IfParted if_parted = IfParted::kRefuse);

// Whether open_index() can do without a rebuild.
bool has_usable_index(const std::filesystem::path& root);

// Needs the working copy's lock, and the index closed. If it throws, nothing was changed.
void rebuild_index(const Context& context, IfParted if_parted = IfParted::kRefuse);

}  // namespace flr::client
