#include "lib/remote/contents.h"

#include <algorithm>

#include "lib/base/error.h"
#include "lib/content/chunker.h"
#include "lib/remote/fetching.h"

namespace flr::remote {

void Contents::expect(const Entry& entry) {
  if (!made_.contains(entry.id)) {
    expected_.push_back(entry);
  }
}

Entry Contents::add(Mode mode, std::string content) {
  const Entry entry = entry_for(mode, content);
  made_.emplace(entry.id, std::move(content));
  return entry;
}

std::string Contents::read(const Entry& entry) {
  if (const auto made = made_.find(entry.id); made != made_.end()) {
    return made->second;
  }
  if (entry.size > kSmallFileBytes) {
    return read_file(connect_(), entry);
  }
  if (!fetched_.contains(entry.id)) {
    if (std::optional<std::string> original = at_hand_ ? at_hand_(entry.id) : std::nullopt) {
      return std::move(*original);
    }
    fetch_from(entry);
  }
  return fetched_.at(entry.id);
}

void Contents::fetch_from(const Entry& entry) {
  // Fetch this file and those expected after it, up to one batch.
  if (const auto place = std::ranges::find(expected_, entry); place != expected_.end()) {
    expected_.erase(expected_.begin(), place + 1);
  }
  std::vector<Id> ids = {entry.id};
  std::uint64_t bytes = entry.size;
  for (auto next = expected_.begin();
       next != expected_.end() && bytes < api::kBatchBytes && ids.size() < api::kBatchObjects;
       ++next) {
    if (next->size <= kSmallFileBytes) {
      ids.push_back(next->id);
      bytes += next->size;
    }
  }
  fetched_.clear();
  try {
    fetch_objects(connect_(), ids, [&](api::Object& object, std::string_view content) {
      fetched_.emplace(object.id, content);
    });
  } catch (const Error&) {
    // A later file that cannot be had fails when it is read.
    if (!fetched_.contains(entry.id)) {
      throw;
    }
  }
}

}  // namespace flr::remote
