#include "flr-server/store/branch_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "flr-server/store/past_versions.h"
#include "flr-server/store/path_history.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::server {

BranchView::BranchView(Store& store, std::string branch, std::uint64_t merged)
    : store_(store), branch_(std::move(branch)), head_(store.refs.head(branch_)), merged_(merged) {
  for (const std::string& name : store.locks.branches()) {
    const std::uint64_t other = store.refs.find(name, RefKind::kBranch).value_or(head_);
    if (other != head_) {
      names_on_locked_branches_.try_emplace(name, store, other, head_);
    }
  }
}

std::optional<Lock> BranchView::foreign_lock(const std::string& path, const Holder& holder) {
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

void BranchView::look_for_newer_versions(const std::string& path,
                                         const std::vector<std::optional<Entry>>& own_versions) {
  find_rivals();
  for (Rival& rival : rivals_) {
    if (rival.newer_path.empty() && is_newer_on(rival, path, own_versions)) {
      rival.newer_path = path;
    }
  }
}

bool BranchView::is_newer_on(Rival& rival, const std::string& path,
                             const std::vector<std::optional<Entry>>& own_versions) {
  const std::string their_path = rival.names.name_in_from(path);
  const std::optional<Entry> theirs = file(rival.branch.head, their_path);
  if (theirs == file(head_, path)) {
    return false;
  }
  for (auto& [base, names] : rival.bases) {
    if (file(base, names.name_in_from(their_path)) == theirs) {
      return false;
    }
  }
  if (!theirs) {
    return !rival.bases.empty();
  }
  return std::ranges::find(own_versions, theirs) == own_versions.end() &&
         !has_had_version(store_, store_.history.ancestry(head_),
                          store_.history.ancestry(rival.branch.head), {path, *theirs});
}

void BranchView::require_no_newer_versions() {
  std::vector<Rival*> newer;
  for (Rival& rival : rivals_) {
    if (!rival.newer_path.empty()) {
      newer.push_back(&rival);
    }
  }
  if (!newer.empty()) {
    throw newer.size() == 1 ? newer_on_one(*newer[0]) : newer_on_many(newer);
  }
}

Error BranchView::newer_on_one(Rival& rival) {
  const std::string& name = rival.branch.name;
  const std::string their_path = rival.names.name_in_from(rival.newer_path);
  return {Code::kOutOfDate,
          fmt::format("the branch {} has a newer change to {}, which {} lacks: {}", quote(name),
                      quote(rival.newer_path), quote(branch_),
                      last_change(store_, rival.branch.head, their_path)),
          "its last commit was " + age(store_.history.summary(rival.branch.head).committer.time),
          Details{Reason::kNewerOnOtherBranch, {rival.newer_path}, {name}}};
}

Error BranchView::newer_on_many(const std::vector<Rival*>& rivals) {
  // The branches that are still worked on come first.
  std::multimap<std::int64_t, const Rival*, std::greater<>> by_time;
  std::set<std::string> paths;
  for (const Rival* rival : rivals) {
    by_time.emplace(store_.history.summary(rival->branch.head).committer.time, rival);
    paths.insert(rival->newer_path);
  }
  std::vector<std::string> described;
  std::vector<std::string> names;
  for (const auto& [time, rival] : by_time) {
    const std::string which = paths.size() == 1 ? "" : ", to " + quote(rival->newer_path);
    described.push_back(fmt::format("{} ({}{})", quote(rival->branch.name), age(time), which));
    names.push_back(rival->branch.name);
  }
  return {Code::kOutOfDate,
          fmt::format("{} branches have a newer change to {}, which {} lacks", rivals.size(),
                      paths.size() == 1 ? quote(*paths.begin()) : "these files", quote(branch_)),
          fmt::format("with their last commits, they are {}", fmt::join(described, ", ")),
          Details{Reason::kNewerOnOtherBranch, {paths.begin(), paths.end()}, names}};
}

std::optional<Entry> BranchView::file(std::uint64_t revision, const std::string& path) {
  return store_.objects.lookup_file(store_.history.tree(revision), path);
}

void BranchView::find_rivals() {
  if (std::exchange(knows_rivals_, true)) {
    return;
  }
  const std::vector<Branch> branches = store_.refs.branches();
  const auto own = std::ranges::find(branches, branch_, &Branch::name);
  if (own == branches.end() || own->exempt) {
    return;
  }
  const std::vector<std::uint64_t> tips = {head_, merged_};
  const Ancestry have = store_.history.ancestry(tips);
  for (const Branch& other : branches) {
    if (other.exempt || have.contains(other.head)) {
      continue;
    }
    Rival& rival = rivals_.emplace_back(Rival{other, RenameTrail(store_, other.head, head_)});
    for (const std::uint64_t base : store_.history.merge_bases(tips, {other.head})) {
      rival.bases.try_emplace(base, store_, base, other.head);
    }
  }
}

}  // namespace flr::server
