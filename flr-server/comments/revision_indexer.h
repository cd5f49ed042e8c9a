// Adds revisions to an index, one after another.
//
// It reads the files that a revision changed. It reads another only to confirm that a name has
// vanished or come back, or when a change of the settings concerns that file.
#pragma once

#include <stop_token>

#include "flr-server/comments/revision_files.h"

namespace flr::server {

class RevisionIndexer {
 public:
  RevisionIndexer(Collection& collection, IndexFile& index)
      : collection_(collection), index_(index) {}

  // Part of the caller's transaction. Returns false, with that half done, if it was asked to stop.
  bool add(std::uint64_t revision, const std::stop_token& stop);

 private:
  Collection& collection_;
  IndexFile& index_;
  SourceCache sources_{16 << 20};
  LruCache<std::uint64_t, comments::Settings> settings_{64};
};

}  // namespace flr::server
