// Sends a changed chunk as a patch against its earlier version, where that pays.
//
// It costs a round trip, and reading both versions. A file that is written anew at each save gains
// nothing for that, so after a few batches without a gain only a sample of the others is tried.
// Threads: any.
#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "lib/api/object_calls.h"
#include "lib/remote/session.h"

namespace flr::remote {

class Patcher {
 public:
  // Turns some of the objects into patches. `contents` has the bytes of each.
  void shrink(const Session& session, std::span<api::Object> objects,
              std::span<const std::string_view> contents);

 private:
  std::atomic<unsigned> batches_without_gain_ = 0;
};

}  // namespace flr::remote
