// Checks whether a path may start being tracked.
#pragma once

#include <string>
#include <string_view>

#include "flr-client/workcopy/view.h"
#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

// Throws if `path` is invalid, outside the view, or differs from a tracked name only in its Unicode
// spelling.
void check_new_name(WorkingCopy& copy, const View& view, const std::string& path);

// Throws kInvalid if `path` is outside the view. The message is `failure` and the path, as in
// "cannot add 'f'".
void require_in_view(WorkingCopy& copy, const View& view, const std::string& path,
                     std::string_view failure);

}  // namespace flr::client
