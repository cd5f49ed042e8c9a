// Storing a revision with its tree and all that is derived from it, for commits and imports alike.
#pragma once

#include "flr-server/store/store.h"
#include "lib/content/tree_edit.h"

namespace flr::server {

struct NewRevision {
  RevisionContent content;  // store_revision() fills in its tree and its parents' ids.
  std::vector<std::uint64_t> parents;
  std::span<const Change> changes;  // Against the first parent, in byte order of their paths.
  std::string branch;
  std::string account;
  Spellings spellings = Spellings::kOnlyOne;
};

// Returns its number. Throws kNotFound if some content is not stored. No branch moves.
std::uint64_t store_revision(Store& store, NewRevision& revision);

// Sets `from` where an added file continues a deleted one. Old content that is damaged or purged
// only ends the search, so that such a file can still be deleted.
void detect_renames(Store& store, std::span<Change> changes);

}  // namespace flr::server
