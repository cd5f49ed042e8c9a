// What every operation on a working copy is given, beside its request.
#pragma once

#include <filesystem>

#include "lib/base/observer.h"

namespace flr::client {

struct Context {
  std::filesystem::path root;  // The folder that holds .flr.
  Observer& observer;
};

}  // namespace flr::client
