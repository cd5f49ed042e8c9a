#include "flr-client/workcopy/new_names.h"

#include <algorithm>

#include "lib/base/text.h"

namespace flr::client {

void check_new_name(WorkingCopy& copy, const PathSet& view, const std::string& path) {
  check_path(path);
  const auto failure = [&] { return "cannot add " + quote(copy.shown(path)); };
  if (!view.contains(path)) {
    throw Error(Code::kInvalid, failure(),
                "it is outside the folders that this copy has checked out",
                "widen the view first: flr view --add " + copy.pasteable(path));
  }
  for (std::string_view part = path; !is_ascii(part); part = parent_path(part)) {
    for (const std::string& twin : {composed(part), decomposed(part)}) {
      const auto is_present = [](const FileState& file) { return file.row.present; };
      if (twin != part && std::ranges::any_of(copy.index().rows(PathSet({twin})), is_present)) {
        throw Error(Code::kConflict, failure(),
                    "a tracked name differs from it only in its Unicode spelling, as with a "
                    "composed and a decomposed accent",
                    "rename or remove one of the two");
      }
    }
  }
}

}  // namespace flr::client
