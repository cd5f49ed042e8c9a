#include "flr-server/store/commit_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "flr-server/store/last_change.h"
#include "flr-server/store/lock_rules.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::server {
namespace {

void check_on_branch(Store& store, std::uint64_t head, const api::Commit& request) {
  if (request.base == 0 || request.base == head ||
      store.history.ancestry(head).contains(request.base)) {
    return;
  }
  throw Error(Code::kOutOfDate,
              fmt::format("this working copy is at revision {}, which is not on {}", request.base,
                          quote(request.branch)),
              "", {Reason::kNotOnBranch, {}, {request.branch}});
}

// Adding a file would recreate a folder that somebody has moved meanwhile. After an update, the new
// file is in the moved folder instead.
void check_no_folder_was_moved(Store& store, std::uint64_t head, const api::Commit& request) {
  if (request.base == 0 || request.base == head) {
    return;
  }
  std::set<std::string_view> folders;
  for (const Change& change : request.changes) {
    auto folder = change.before ? "" : parent_path(change.path);
    while (!folder.empty() && folders.insert(folder).second) {
      folder = parent_path(folder);
    }
  }
  const Ancestry past = store.history.ancestry(head);
  for (const std::string_view folder : folders) {
    if (store.objects.lookup(store.history.tree(head), folder) ||
        !store.objects.lookup(store.history.tree(request.base), folder)) {
      continue;
    }
    for (const auto [revision, source, path] :
         store.renames.from_folder_after(folder, request.base)) {
      if (past.contains(revision) && base_name(source) == base_name(path)) {
        throw Error(Code::kOutOfDate,
                    fmt::format("revision {} moved the folder {} after your last update", revision,
                                quote(folder)),
                    "", {Reason::kFolderMovedSinceUpdate, {std::string(folder)}});
      }
    }
  }
}

void check_up_to_date(Store& store, std::uint64_t head, const std::vector<Change>& changes) {
  const Id root = store.history.tree(head);
  for (const Change& change : changes) {
    if (store.objects.lookup_file(root, change.path) == change.before) {
      continue;
    }
    const std::string who = describe_last_change(store, head, change.path);
    throw Error(Code::kOutOfDate,
                fmt::format("{} changed {} after your last update", who, quote(change.path)), "",
                {Reason::kChangedSinceUpdate, {change.path}});
  }
}

// A merge into a side branch may bring changes to paths that the user may not write, so that anyone
// can keep their branch up to date. A merge into the default branch may not.
void check_write_rules(const api::Commit& request, bool is_default, const MergeSource& source,
                       const WriteRules& rules) {
  for (const Change& change : request.changes) {
    if (is_default || !source.carries(change)) {
      rules.check(change.path);
    }
  }
  // A merge that leaves out a change in effect undoes it, which needs the right to write there.
  for (const std::string& path : source.dropped(request.changes)) {
    rules.check(path);
  }
}

}  // namespace

void check_changes(std::vector<Change>& changes, Submodules submodules) {
  std::ranges::sort(changes, {}, &Change::path);
  std::set<std::string_view> given_up;
  const Change* previous = nullptr;
  for (const Change& change : changes) {
    check_path(change.path);
    const bool is_no_file =
        change.after && (change.after->is_folder() ||
                         (change.after->is_submodule() && submodules == Submodules::kHide));
    if (change.before == change.after || is_no_file ||
        (previous != nullptr && previous->path == change.path)) {
      throw Error(Code::kInvalid, "the change of " + quote(change.path) + " is malformed",
                  "each change must name another file, and really change it");
    }
    if (change.before) {
      given_up.insert(change.path);
    }
    previous = &change;
  }
  for (Change& change : changes) {
    if (change.before || given_up.erase(change.from) == 0) {
      change.from.clear();
    }
  }
}

std::vector<std::string> check_commit_and_update_locks(Store& store, const api::Commit& request,
                                                       const std::string& user,
                                                       const WriteRules& rules) {
  const std::uint64_t head = store.refs.head(request.branch);
  check_on_branch(store, head, request);
  const MergeSource source(store, head, request.merged);
  check_write_rules(request, request.branch == store.settings.default_branch(), source, rules);
  // Locks first: updating would not help someone whose file is locked.
  std::vector<std::string> released = apply_commit_to_locks(store, request, source, user);
  check_up_to_date(store, head, request.changes);
  check_no_folder_was_moved(store, head, request);
  return released;
}

}  // namespace flr::server
