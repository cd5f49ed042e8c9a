// What the system's error codes mean, where the C++ library has no name for them.
#pragma once

#include <system_error>

namespace flr {

// Whether the disk is full, or the user's quota on it is used up.
bool means_full_disk(std::error_code failure);

}  // namespace flr
