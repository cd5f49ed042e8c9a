#include "flr-client/operations/overview.h"

#include <algorithm>

#include "flr-client/workcopy/sight.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/remote/reading.h"

namespace flr::client::operations {
namespace {

template <typename Item>
const Item* find_by_path(const std::vector<Item>& items, std::string_view path) {
  const auto found = std::ranges::lower_bound(
      items, path, {}, [](const Item& item) { return std::string_view(item.path); });
  return found != items.end() && found->path == path ? &*found : nullptr;
}

// The working copy's own commits may lie between its revision and the head.
std::vector<Change> newer_versions(WorkingCopy& copy, const Position& at, std::uint64_t head) {
  std::vector<Change> changes = remote::compare_all(copy.server().session(), at.revision, head);
  std::erase_if(changes, [&](const Change& change) {
    return !at.view.contains(change.path) || copy.index().find(change.path).base == change.after;
  });
  return changes;
}

void add_news_of_server(const Context& context, Overview& overview) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  // A server that has just failed to answer is not waited for again.
  copy.set_timeout(std::chrono::seconds(overview.status.are_locks_fresh ? 10 : 1));
  overview.user = copy.handshake().user;
  overview.may_write = copy.handshake().may_write;
  overview.has_new_sight = has_sight_changed(copy);
  const Position at = copy.position();
  overview.head = copy.server().call(api::Resolve::head_of(at.branch)).revision.number;
  if (overview.head != at.revision) {
    overview.newer = newer_versions(copy, at, overview.head);
  }
  overview.converters = copy.server().call(api::ListConverters{}).items;
  if (!overview.user.empty()) {
    overview.broken_locks = copy.server().call(api::ListBrokenLocks{}).locks;
  }
}

}  // namespace

const ChangedFile* Overview::change_of(std::string_view path) const {
  return find_by_path(status.files, path);
}

const ListedLock* Overview::lock_of(std::string_view path) const {
  return find_by_path(status.locks, path);
}

const Change* Overview::newer_of(std::string_view path) const {
  return find_by_path(newer, path);
}

Overview overview(const Context& context) {
  Overview result{status(context, {})};
  try {
    add_news_of_server(context, result);
  } catch (const Error& error) {
    result.server_failure = error;
  }
  return result;
}

Stamp index_stamp(const LocalPath& root) {
  // While any operation has the index open, what is new may lie in SQLite's log beside it.
  Disk disk(root);
  Stamp stamp = disk.examine(join_path(kControlFolder, "index.db")).value_or(DiskFile()).stamp;
  stamp.size +=
      disk.examine(join_path(kControlFolder, "index.db-wal")).value_or(DiskFile()).stamp.size;
  stamp.ctime = 0;
  return stamp;
}

}  // namespace flr::client::operations
