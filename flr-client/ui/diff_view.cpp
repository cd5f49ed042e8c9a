#include "flr-client/ui/diff_view.h"

#include "flr-client/transfer/download.h"
#include "flr-client/ui/printing.h"

namespace flr::client {

void show_patch(WorkingCopy& copy, std::vector<Change> changes, NewSide new_side) {
  Contents contents(copy);
  for (const Change& change : changes) {
    for (const auto& side : {change.after, change.before}) {
      if (side && new_side == NewSide::kServer && needs_content(change)) {
        contents.expect(*side);
      }
    }
  }
  print_patch(std::move(changes), [&](const Change& change, const Entry& entry, bool is_after) {
    const bool is_on_disk =
        is_after && new_side == NewSide::kDisk &&
        copy.disk().examine(change.path).value_or(DiskFile{.is_special = true}).is_storable();
    return is_on_disk ? copy.disk().read(change.path, entry.mode) : contents.read(entry);
  });
}

void show_summary(std::vector<Change> changes) {
  for (const Change& change : fold_renames(std::move(changes))) {
    print_change(change);
  }
}

}  // namespace flr::client
