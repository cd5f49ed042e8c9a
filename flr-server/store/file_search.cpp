#include "flr-server/store/file_search.h"

#include <algorithm>
#include <set>

#include "lib/base/lru_cache.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/content/tree_diff.h"

namespace flr::server {
namespace {

// Every path of one tree, in one piece of memory that is quick to search.
struct PathList {
  std::string folded_paths;  // In folded letter case, with a NUL after each.
  std::string paths;         // As they are, with nothing between them.
  // Where each path starts in the two strings. The last pair marks their ends.
  std::vector<std::pair<std::size_t, std::size_t>> starts{{0, 0}};
};

// People search as they type, so the same tree is asked about many times.
std::shared_ptr<const PathList> paths_in(Store& store, const Id& tree) {
  static LruCache<Id, PathList> cache(24 << 20);
  if (auto known = cache.find(tree)) {
    return known;
  }
  const auto list = std::make_shared<PathList>();
  diff_trees(store.objects, Id(), tree, PathSet(), "", [&](const Change& file) {
    list->folded_paths.append(folded(file.path)).push_back('\0');
    list->paths += file.path;
    list->starts.emplace_back(list->folded_paths.size(), list->paths.size());
    return true;
  });
  cache.insert(tree, list, 4 * list->folded_paths.size() + sizeof *list);
  return list;
}

}  // namespace

api::FindFiles::Reply search_file_names(const CollectionView& collection,
                                        const api::FindFiles& request) {
  constexpr std::size_t kMaxFound = 200;
  const std::string text = folded(trim(request.text.substr(0, kMaxPathBytes)));
  const std::vector<std::string_view> words = split(text, ' ');
  const auto holds_all = [&](std::string_view where) {
    return std::ranges::all_of(
        words, [&](std::string_view word) { return where.find(word) != std::string_view::npos; });
  };
  const auto list = collection.read(
      [&](Store& store) { return paths_in(store, store.history.tree(request.revision)); });

  const std::size_t skipped = std::min<std::uint64_t>(request.offset, list->starts.size());

  // A match in the name itself is better, and then a shorter path.
  std::set<std::tuple<bool, std::size_t, std::string_view>> best;
  api::FindFiles::Reply reply;
  const std::string_view all = list->folded_paths;
  const std::string_view lead = words.empty() ? "" : words[0];
  for (std::size_t at = 0; (at = all.find(lead, at)) < all.size();) {
    const auto end = std::ranges::upper_bound(list->starts, std::pair(at, SIZE_MAX));
    const auto [folded_start, start] = *std::prev(end);
    if (const auto path = all.substr(folded_start, end->first - folded_start - 1);
        holds_all(path)) {
      ++reply.total;
      best.emplace(!holds_all(base_name(path)), path.size(),
                   std::string_view(list->paths).substr(start, end->second - start));
    }
    if (best.size() > kMaxFound + skipped) {
      best.erase(std::prev(best.end()));
    }
    at = end->first;
  }
  for (auto found = std::next(best.begin(), std::ptrdiff_t(std::min(skipped, best.size())));
       found != best.end(); ++found) {
    reply.paths.emplace_back(std::get<std::string_view>(*found));
  }
  return reply;
}

}  // namespace flr::server
