// Whether a file may start being tracked.
#pragma once

#include <string>
#include <string_view>

#include "flr-client/workcopy/view.h"
#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

// Throws unless `path` is valid, in view, and no twin of a tracked name in another Unicode
// spelling.
void check_new_name(WorkingCopy& copy, const View& view, const std::string& path);

// `failure` goes before the path, as in "cannot add".
void require_in_view(WorkingCopy& copy, const View& view, const std::string& path,
                     std::string_view failure);

}  // namespace flr::client
