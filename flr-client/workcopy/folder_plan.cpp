#include "flr-client/workcopy/folder_plan.h"

#include <algorithm>

namespace flr::client {

void FolderPlan::for_each(
    const std::function<void(const std::string&, KeptFolder, KeptFolder)>& take) const {
  for (const auto& [path, row] : rows) {
    const auto old = before_.find(path);
    take(path, old == before_.end() ? KeptFolder() : old->second, row);
  }
  for (const auto& [path, row] : before_) {
    if (!rows.contains(path)) {
      take(path, row, KeptFolder());
    }
  }
}

void FolderPlan::give_way_to_files(const std::function<bool(const std::string&)>& will_be_file) {
  for (auto& [path, row] : rows) {
    for (std::string part = path; row.present && !part.empty();
         part = std::string(parent_path(part))) {
      if (will_be_file(part)) {
        row.present = false;
        copy_.warn(fmt::format("the empty folder {} is not kept, since {} is a file",
                               copy_.quoted(path), copy_.quoted(part)));
      }
    }
  }
}

void FolderPlan::note_for_undo(UndoRecorder& undo) const {
  for_each([&](const std::string& path, KeptFolder before, KeptFolder after) {
    const bool concerns_work = before.present != before.base || after.present != after.base;
    if (before.present != after.present && concerns_work) {
      undo.note_folder(path, before.present);
    }
  });
}

void FolderPlan::add_steps(std::vector<JournalStep>& journal) const {
  const std::size_t file_steps = journal.size();
  for_each([&](const std::string& path, KeptFolder before, KeptFolder after) {
    const bool is_made = after.present && (!before.present || remade.contains(path));
    if (is_made || (before.present && !after.present && !spared.contains(path))) {
      journal.push_back({path + '/', is_made});
    }
  });
  if (journal.size() > file_steps) {
    std::ranges::sort(journal, {}, &JournalStep::path);
  }
}

void FolderPlan::record() const {
  if (rows != before_) {
    copy_.index().folders.replace(rows);
  }
}

}  // namespace flr::client
