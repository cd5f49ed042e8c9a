// The part of a Plan that concerns kept empty folders.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "flr-client/workcopy/journal.h"
#include "flr-client/workcopy/kept_folder.h"
#include "flr-client/workcopy/undo_log.h"

namespace flr::client {

class FolderPlan {
 public:
  explicit FolderPlan(WorkingCopy& copy)
      : rows(copy.index().folders.all()), copy_(copy), before_(rows) {}

  // Change these freely. A folder that becomes present is made on the disk, and one that ceases to
  // be is removed from it if it is empty.
  KeptFolders rows;
  std::set<std::string> remade;  // These are made even if they were present already.
  std::set<std::string> spared;  // These stay on the disk in any case.

  // The rest is for Plan::apply(), in this order.

  // Gives up the folders where `will_be_file` says that a file takes their place.
  void give_way_to_files(const std::function<bool(const std::string&)>& will_be_file);
  void note_for_undo(UndoRecorder& undo) const;
  // Adds the steps on the disk, and leaves `journal` in byte order.
  void add_steps(std::vector<JournalStep>& journal) const;
  // Call this inside the plan's transaction.
  void record() const;

 private:
  // Calls `take` for each folder that has a row before or afterwards.
  void for_each(const std::function<void(const std::string&, KeptFolder before, KeptFolder after)>&
                    take) const;

  WorkingCopy& copy_;
  const KeptFolders before_;
};

}  // namespace flr::client
