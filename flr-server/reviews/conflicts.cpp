#include "flr-server/reviews/conflicts.h"

#include <ranges>

#include "lib/base/lru_cache.h"
#include "lib/merge/revision_merge.h"

namespace flr::server {

std::vector<std::string> conflicts_between(const remote::Session& session, const std::string& sight,
                                           const api::Revision& target,
                                           const api::Revision& source) {
  static LruCache<std::string, std::vector<std::string>> cache(1 << 20);
  const std::string key = target.id.hex() + source.id.hex() + sight + ' ' + session.collection();
  if (const auto known = cache.find(key)) {
    return *known;
  }

  LineMerger lines(remote::Contents(session), {target.number, source.number});
  const RevisionMerge merge = merge_revisions(lines, target.number, source.number);
  std::vector<std::string> paths;
  std::size_t bytes = 2 * key.size();
  for (const std::string& path : merge.conflicts | std::views::take(kMaxNamedConflicts)) {
    paths.push_back(path);
    bytes += sizeof(std::string) + path.size();
  }
  cache.insert(key, std::make_shared<const std::vector<std::string>>(paths), bytes);
  return paths;
}

}  // namespace flr::server
