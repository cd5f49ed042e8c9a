#include "lib/os/error_codes.h"

#include <cerrno>

namespace flr {

bool means_full_disk(std::error_code failure) {
  return failure.value() == ENOSPC || failure.value() == EDQUOT;
}

}  // namespace flr
