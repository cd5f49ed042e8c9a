#include "flr-client/workcopy/known_spelling.h"

#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/os/names.h"

namespace flr::client {
namespace {

// A tracked path of just that spelling comes first, then what is on the disk, and then a tracked
// path that the disk lacks.
std::string in_known_case(Index& index, Disk disk, const std::string& path) {
  if (index.has_rows(path)) {
    return path;
  }
  std::string on_disk = disk.spelling_of(path);
  if (disk.examine(on_disk)) {
    return on_disk;
  }
  const std::string key = name_key(path);
  for (const RowStamp& row : index.stamps(PathSet())) {
    if (is_within(name_key(row.path), key)) {
      std::string_view tracked = row.path;
      while (name_key(tracked) != key) {
        tracked = parent_path(tracked);
      }
      return std::string(tracked);
    }
  }
  return on_disk;
}

}  // namespace

std::string known_spelling(Index& index, const Disk& disk, const std::string& path) {
  if (!is_ascii(path)) {
    for (const std::string& spelling : {path, composed(path), decomposed(path)}) {
      if (index.has_rows(spelling)) {
        return spelling;
      }
    }
    // A new name may lie in a tracked folder. If the disk has that folder in both spellings, the
    // other one is a twin, which check_new_name() refuses.
    const std::string folder = known_spelling(index, disk, std::string(parent_path(path)));
    std::string respelled = join_path(folder, base_name(path));
    if (respelled != path && Disk(disk).is_same_file(respelled, path)) {
      return respelled;
    }
  }
  return names_ignore_case() && !path.empty() ? in_known_case(index, disk, path) : path;
}

}  // namespace flr::client
