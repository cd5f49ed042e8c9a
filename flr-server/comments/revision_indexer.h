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

  // Indexes a revision whose parents are indexed, inside the caller's transaction. Returns false if
  // a stop was requested; the transaction must then be rolled back.
  bool add(std::uint64_t revision, const std::stop_token& stop);

 private:
  Collection& collection_;
  IndexFile& index_;
  SourceCache sources_{16 << 20};
  LruCache<std::uint64_t, comments::Settings> settings_{64};
};

}  // namespace flr::server
