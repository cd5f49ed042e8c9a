// Gives a walk what it needs to know of each folder, at less cost than the index's rows and the
// disk's list of names.
//
// The index keeps a record for each folder in which nothing has changed for a while: its rows,
// packed into one value, and the names that it had on the disk. Changing a row drops the records of
// the folders above it. The folder's own stamp shows whether the names still hold. Every file is
// still examined on every walk.
#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

#include "flr-client/workcopy/index.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/os/disk.h"

namespace flr::client {

struct FolderRecord {
  std::vector<RowStamp> rows;  // As from Index::stamps_in().
  FolderListing listing;
  bool is_stored = false;
};

class FolderCache {
 public:
  // Make it inside a snapshot of the index, which must last until the last read().
  explicit FolderCache(WorkingCopy& copy);

  // The stored record, or else one that has only the rows. Threads: any.
  FolderRecord read(const std::string& folder);
  // Notes a record that is newer than the stored one. Threads: any.
  void offer(const std::string& folder, const FolderRecord& record);
  // Stores those, if they are enough to repay the write. It leaves out the folders above `changed`
  // files, whose rows will soon change.
  void save(const std::vector<FileState>& changed);

 private:
  struct Offer {
    std::string folder;
    std::string record;
    std::size_t rows = 0;
  };

  WorkingCopy& copy_;
  const std::uint64_t index_version_;
  std::mutex index_mutex_;
  std::mutex offers_mutex_;
  std::vector<Offer> offers_;
};

}  // namespace flr::client
