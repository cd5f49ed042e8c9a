#include "lib/remote/patching.h"

#include <algorithm>

namespace flr::remote {
namespace {

// Without checksums, everything is sent whole. So a server that is too old to have them will do.
std::vector<std::string> checksums_if_offered(const Session& session, std::vector<Id> ids) {
  try {
    return session.call(api::ReadChecksums{std::move(ids)}).checksums;
  } catch (const Error& error) {
    if (error.code() != Code::kFailed && error.code() != Code::kBusy) {
      throw;
    }
    return {};
  }
}

}  // namespace

void Patcher::shrink(const Session& session, std::span<api::Object> objects,
                     std::span<const std::string_view> contents) {
  constexpr std::size_t kMinObjectBytes = 8 << 10;
  constexpr std::size_t kWorthAsking = 32 << 10;
  constexpr unsigned kAlwaysTried = 4;
  constexpr unsigned kSampledEvery = 16;

  // 1. Pick the objects, and see whether they are worth a try.
  std::vector<std::size_t> picked;
  std::vector<Id> bases;
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const api::Object& object = objects[i];
    if (object.previous.kind() == ObjectKind::kChunk && object.data.size() >= kMinObjectBytes) {
      picked.push_back(i);
      bases.push_back(object.previous);
      bytes += object.data.size();
    }
  }
  if (bytes < kWorthAsking) {
    return;
  }
  if (const unsigned vain = batches_without_gain_++;
      vain >= kAlwaysTried && vain % kSampledEvery != 0) {
    return;
  }

  // 2. Patch those that have much in common with their bases.
  const std::vector<std::string> checksums = checksums_if_offered(session, std::move(bases));
  for (std::size_t n = 0; n < std::min(picked.size(), checksums.size()); ++n) {
    const std::size_t i = picked[n];
    if (!checksums[n].empty() && api::pack_as_patch(objects[i], contents[i], checksums[n])) {
      batches_without_gain_ = 0;
    }
  }
}

}  // namespace flr::remote
