#include "flr-server/store/last_change.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-server/store/visible.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

class LastChangeSearch {
 public:
  LastChangeSearch(Store& store, std::uint64_t start, std::string_view path)
      : store_(store), start_(start), path_(path) {}

  std::uint64_t run(Mainline& first_line) {
    std::optional<Mainline> later_line;
    for (Mainline* line = &first_line;; line = &*later_line) {
      const std::uint64_t newest = newest_change(*line);
      if (newest == 0) {
        return 0;
      }
      const std::uint64_t arrival = arrival_on(*line, newest);
      const std::uint64_t source = parent_with_same(arrival, arrival != newest);
      if (source == 0) {
        return arrival;
      }
      later_line = store_.history.mainline(source);
    }
  }

 private:
  // The ancestor with the highest number that changed the path, whether or not that was kept.
  std::uint64_t newest_change(Mainline& line) {
    for (const std::uint64_t revision : store_.touched.up_to(path_, line.tip())) {
      if (line.joined_at(revision) != 0 && is_visible_change(store_, revision, path_)) {
        return revision;
      }
    }
    return 0;
  }

  // The revision of the line at which the path got the content that it has in the tip. After the
  // newest change, only a merge can alter the path.
  std::uint64_t arrival_on(Mainline& line, std::uint64_t newest) {
    const std::uint64_t joined = line.joined_at(newest);
    const std::span<const std::uint64_t> merges = line.merges_after(joined);
    if (merges.empty() || holds_same(joined)) {
      return joined;
    }
    const auto first_without = std::ranges::partition_point(
        merges.subspan(1), [this](std::uint64_t merge) { return holds_same(merge); });
    return *std::prev(first_without);
  }

  // The parent from which a merge took the path, or 0. If the caller knows that there is one, it
  // passes `must_exist`, which saves reading the last parent's tree.
  std::uint64_t parent_with_same(std::uint64_t revision, bool must_exist) {
    const std::vector<std::uint64_t> parents = store_.history.parents(revision);
    if (parents.size() < 2) {
      return 0;
    }
    const auto found = std::ranges::find_if(parents, [&](std::uint64_t parent) {
      return (must_exist && parent == parents.back()) || holds_same(parent);
    });
    return found == parents.end() ? 0 : *found;
  }

  bool holds_same(std::uint64_t revision) {
    // A history without merges never gets here, and so reads no listing.
    if (!knows_wanted_) {
      wanted_ = entry_at(start_);
      knows_wanted_ = true;
    }
    return entry_at(revision) == wanted_;
  }

  std::optional<Entry> entry_at(std::uint64_t revision) {
    return store_.objects.lookup(store_.history.tree(revision), path_);
  }

  Store& store_;
  const std::uint64_t start_;
  const std::string_view path_;
  std::optional<Entry> wanted_;  // What `start_` holds at the path.
  bool knows_wanted_ = false;
};

}  // namespace

std::uint64_t find_last_change(Store& store, Mainline& line, std::string_view path) {
  return LastChangeSearch(store, line.tip(), path).run(line);
}

std::uint64_t find_last_change(Store& store, std::uint64_t revision, std::string_view path) {
  Mainline line = store.history.mainline(revision);
  return find_last_change(store, line, path);
}

std::string describe_last_change(Store& store, std::uint64_t head, std::string_view path) {
  const std::uint64_t number = find_last_change(store, head, path);
  return number == 0 ? "the branch"
                     : fmt::format("revision {} by {}", number,
                                   printable(store.history.summary(number).author.name));
}

}  // namespace flr::server
