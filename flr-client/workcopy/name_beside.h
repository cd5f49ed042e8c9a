// Names for the other version of a file that is in conflict.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace flr::client {

// A name beside `path` for which `is_taken` is false: "pcb.theirs.brd", "pcb.theirs-2.brd".
std::string name_beside(const std::string& path, std::string_view label,
                        const std::function<bool(const std::string&)>& is_taken);

}  // namespace flr::client
