// Tells which stored dismissals apply to the flag on a stale comment. Threads: one at a time.
//
// A dismissal names the revision and the place at which its flag was raised. But it may have been
// stored by an older release, which noticed the stale comment only in a later revision than this
// one does. So a dismissal also applies to an older flag that was at its place in its revision.
#pragma once

#include <map>
#include <set>

#include "flr-server/comments/index_file.h"
#include "flr-server/store/collection_view.h"

namespace flr::server {

// The flags that a revision has in those paths, dismissed or not. The index must cover it.
std::vector<comments::Flag> flags_at(const CollectionView& collection, IndexFile& index,
                                     std::uint64_t revision, const PathSet& paths);

class DismissalFinder {
 public:
  // The flags to be asked about are those of `revision`, which the index must cover.
  DismissalFinder(const CollectionView& collection, IndexFile& index, std::uint64_t revision);

  std::vector<Dismissal> dismissals_of(const comments::Flag& flag);

 private:
  // The hash of each flag's place in one revision.
  using Places = std::map<Dismissal, std::uint64_t>;
  const Places& places_in(std::uint64_t revision);

  const CollectionView collection_;
  IndexFile& index_;
  std::map<std::string, std::set<Dismissal>> by_name_;
  std::map<std::uint64_t, Places> places_;
};

}  // namespace flr::server
