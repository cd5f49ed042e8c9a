// The proof that ends an import: it is compared with its source, by other means than made it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flr-client/migrate/differences.h"
#include "flr-client/migrate/git_clone.h"
#include "flr-client/migrate/imported_history.h"
#include "lib/api/migration_calls.h"
#include "lib/base/observer.h"
#include "lib/remote/session.h"

namespace flr::client {

// Asks git for each commit's parents and changed files. Throws kCorrupt where the history has
// others; so by induction, each revision has git's tree. What FLR does not keep goes into
// `history.differences`. Returns the count of commits.
std::uint64_t compare_with_clone(const GitClone& clone, const std::vector<std::string>& tips,
                                 ImportedHistory& history, Observer& observer);

// Asks the server for its refs. The id of a revision covers all of its files and ancestors. Throws
// kCorrupt if one is missing, and notes those that are elsewhere. Returns the count of the others.
std::uint64_t compare_refs(const remote::Session& session, const std::vector<api::WholeRef>& refs,
                           Differences& differences);

}  // namespace flr::client
