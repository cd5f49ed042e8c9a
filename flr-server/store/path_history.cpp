#include "flr-server/store/path_history.h"

#include <vector>

#include "flr-server/store/visible.h"

namespace flr::server {
namespace {

// One name that a file had.
struct NameSpan {
  std::string path;
  // The revision that renamed it away, after which the name may be another file's. 0 for none.
  std::uint64_t given_up = 0;
};

}  // namespace

std::set<std::uint64_t> revisions_touching(Store& store, const Ancestry& ancestry,
                                           const std::string& path) {
  std::set<std::uint64_t> found;
  std::set<std::pair<std::string, std::uint64_t>> followed;
  std::vector<NameSpan> names = {{path}};
  while (!names.empty()) {
    const NameSpan name = std::move(names.back());
    names.pop_back();
    for (const auto& [revision, source] :
         store.touched.with_renames_up_to(name.path, ancestry.newest())) {
      // A newer change to the old name is this file's only if it was made beside the rename.
      const bool after_rename = name.given_up != 0 && revision >= name.given_up &&
                                store.history.ancestry(revision).contains(name.given_up);
      if (!ancestry.contains(revision) || after_rename ||
          !is_visible_change(store, revision, name.path)) {
        continue;
      }
      found.insert(revision);
      if (source && followed.emplace(name.path, revision).second) {
        names.push_back({*source, revision});
      }
      // A merge repeats a rename, and the branch that made it has more history under this name.
      if (source && store.history.parents(revision).size() < 2) {
        break;
      }
    }
  }
  return found;
}

}  // namespace flr::server
