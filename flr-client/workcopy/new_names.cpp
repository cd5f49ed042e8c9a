#include "flr-client/workcopy/new_names.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-client/workcopy/tracked.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::client {

void require_in_view(WorkingCopy& copy, const View& view, const std::string& path,
                     std::string_view failure) {
  if (!view.contains(path)) {
    throw Error(Code::kInvalid, fmt::format("{} {}", failure, copy.quoted(path)),
                "it is outside the folders that this copy has checked out",
                {Reason::kOutsideView, {path}});
  }
}

void check_new_name(WorkingCopy& copy, const View& view, const std::string& path) {
  check_path(path);
  require_in_view(copy, view, path, "cannot add");
  for (std::string_view part = path; !is_ascii(part); part = parent_path(part)) {
    for (const std::string& twin : {composed(part), decomposed(part)}) {
      const auto is_present = [](const FileState& file) { return file.row.present; };
      if (twin != part && std::ranges::any_of(copy.index().rows(PathSet({twin})), is_present)) {
        throw Error(Code::kConflict, "cannot add " + copy.quoted(path),
                    "a tracked name differs from it only in its Unicode spelling, as with a "
                    "composed and a decomposed accent",
                    "rename or remove one of the two");
      }
    }
  }
}

}  // namespace flr::client
