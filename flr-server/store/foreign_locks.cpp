#include "flr-server/store/foreign_locks.h"

namespace flr::server {

ForeignLocks::ForeignLocks(Store& store, std::uint64_t head) : store_(store) {
  for (const std::string& name : store.locks.branches()) {
    const std::uint64_t other = store.refs.find(name, RefKind::kBranch).value_or(head);
    if (other != head) {
      names_on_locked_branches_.try_emplace(name, store, other, head);
    }
  }
}

std::optional<Lock> ForeignLocks::find(const std::string& path, const LockHolder& holder) {
  if (auto lock = store_.locks.find(path); lock && !lock->is_held_by(holder)) {
    return lock;
  }
  for (auto& [branch, names] : names_on_locked_branches_) {
    const std::optional<EarlierName> there = names.earlier_name(path);
    auto lock = there ? store_.locks.find(there->path) : std::nullopt;
    if (lock && !lock->is_held_by(holder) && lock->branch == branch) {
      return lock;
    }
  }
  return std::nullopt;
}

}  // namespace flr::server
