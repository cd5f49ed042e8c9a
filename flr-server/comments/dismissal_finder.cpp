#include "flr-server/comments/dismissal_finder.h"

#include <algorithm>

namespace flr::server {

std::vector<comments::Flag> flags_at(const CollectionView& collection, IndexFile& index,
                                     std::uint64_t revision, const PathSet& paths) {
  const Ancestry line =
      collection.read([&](Store& store) { return store.history.first_parents(revision); });
  std::vector<comments::Flag> flags;
  index.for_each_file(line, paths, IndexFile::FindingKind::kFlags,
                      [&](comments::Findings findings) {
                        std::ranges::move(findings.flags, std::back_inserter(flags));
                      });
  return flags;
}

DismissalFinder::DismissalFinder(const CollectionView& collection, IndexFile& index,
                                 std::uint64_t revision)
    : collection_(collection), index_(index) {
  for (const Dismissal& dismissal :
       collection.read([](Store& store) { return store.dismissals.all(); })) {
    if (dismissal.revision <= revision) {
      by_name_[dismissal.name].insert(dismissal);
    }
  }
}

std::vector<Dismissal> DismissalFinder::dismissals_of(const comments::Flag& flag) {
  const std::set<Dismissal>& stored = by_name_[flag.name];
  std::vector<Dismissal> found;
  if (stored.contains(Dismissal::of(flag))) {
    found.push_back(Dismissal::of(flag));
  }
  for (auto later = stored.lower_bound({flag.since + 1}); later != stored.end(); ++later) {
    const Places& places = places_in(later->revision);
    const auto place = places.find(Dismissal::of(flag));
    if (place != places.end() && place->second == later->origin) {
      found.push_back(*later);
    }
  }
  return found;
}

const DismissalFinder::Places& DismissalFinder::places_in(std::uint64_t revision) {
  const auto [places, is_new] = places_.try_emplace(revision);
  if (is_new) {
    for (const comments::Flag& flag : flags_at(collection_, index_, revision, PathSet())) {
      places->second.emplace(Dismissal::of(flag), comments::origin_at(flag.path, flag.line));
    }
  }
  return places->second;
}

}  // namespace flr::server
