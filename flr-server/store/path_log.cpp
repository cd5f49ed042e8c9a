#include "flr-server/store/path_log.h"

#include "flr-server/store/last_change.h"
#include "flr-server/store/rename_trail.h"

namespace flr::server {

std::string name_in_parent(Store& store, std::uint64_t revision, std::uint64_t parent,
                           const std::string& path) {
  if (store.history.parents(revision).size() == 1) {
    return store.renames.source_of(revision, path).value_or(path);
  }
  // The rename may lie anywhere on the merge's other side.
  if (store.objects.lookup(store.history.tree(parent), path)) {
    return path;
  }
  return RenameTrail(store, parent, revision).name_in_from(path);
}

PathLog::PathLog(Store& store, const std::vector<std::uint64_t>& tips, const std::string& path)
    : store_(store) {
  for (const std::uint64_t tip : tips) {
    add_last_change(tip, path);
  }
}

std::uint64_t PathLog::next_below(std::uint64_t number) {
  while (!waiting_.empty() && waiting_.begin()->first >= number) {
    const auto [revision, path] = std::move(waiting_.extract(waiting_.begin()).value());
    for (const std::uint64_t parent : store_.history.parents(revision)) {
      add_last_change(parent, name_in_parent(store_, revision, parent, path));
    }
  }
  return waiting_.empty() ? 0 : waiting_.begin()->first;
}

void PathLog::add_last_change(std::uint64_t revision, std::string path) {
  if (const std::uint64_t change = find_last_change(store_, revision, path); change != 0) {
    waiting_.emplace(change, std::move(path));
  }
}

}  // namespace flr::server
