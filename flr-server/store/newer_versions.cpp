#include "flr-server/store/newer_versions.h"

#include <fmt/format.h>

#include <algorithm>

#include "flr-server/store/last_change.h"
#include "flr-server/store/past_versions.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::server {

NewerVersionCheck::NewerVersionCheck(Store& store, std::string branch, std::uint64_t merged)
    : store_(store), branch_(std::move(branch)), head_(store.refs.head(branch_)), merged_(merged) {}

void NewerVersionCheck::add_file(const std::string& path,
                                 const std::vector<std::optional<Entry>>& own_versions) {
  find_diverged_branches();
  for (DivergedBranch& diverged : diverged_branches_) {
    if (diverged.newer_path.empty() && is_newer_on(diverged, path, own_versions)) {
      diverged.newer_path = path;
    }
  }
}

bool NewerVersionCheck::is_newer_on(DivergedBranch& diverged, const std::string& path,
                                    const std::vector<std::optional<Entry>>& own_versions) {
  const std::string their_path = diverged.names.name_in_from(path);
  const std::optional<Entry> theirs = file(diverged.branch.head, their_path);
  if (theirs == file(head_, path)) {
    return false;
  }
  // If they still have the version of a merge base, then only our branch has changed the file.
  for (auto& [base, names] : diverged.bases) {
    if (file(base, names.name_in_from(their_path)) == theirs) {
      return false;
    }
  }
  // Without a merge base they never had the file, so they have not deleted it.
  if (!theirs) {
    return !diverged.bases.empty();
  }
  return std::ranges::find(own_versions, theirs) == own_versions.end() &&
         !has_had_version(store_, store_.history.ancestry(head_),
                          store_.history.ancestry(diverged.branch.head), {path, *theirs});
}

void NewerVersionCheck::throw_if_any_found() {
  std::vector<DivergedBranch*> newer;
  for (DivergedBranch& diverged : diverged_branches_) {
    if (!diverged.newer_path.empty()) {
      newer.push_back(&diverged);
    }
  }
  if (!newer.empty()) {
    throw newer.size() == 1 ? error_for_one_branch(*newer[0]) : error_for_many_branches(newer);
  }
}

Error NewerVersionCheck::error_for_one_branch(DivergedBranch& diverged) {
  const std::string& name = diverged.branch.name;
  const std::string their_path = diverged.names.name_in_from(diverged.newer_path);
  return {Code::kOutOfDate,
          fmt::format("the branch {} has a newer change to {}, which {} lacks: {}", quote(name),
                      quote(diverged.newer_path), quote(branch_),
                      describe_last_change(store_, diverged.branch.head, their_path)),
          "its last commit was " + age(store_.history.summary(diverged.branch.head).committer.time),
          Details{Reason::kNewerOnOtherBranch, {diverged.newer_path}, {name}}};
}

Error NewerVersionCheck::error_for_many_branches(const std::vector<DivergedBranch*>& branches) {
  // The branches that are still worked on come first.
  std::multimap<std::int64_t, const DivergedBranch*, std::greater<>> by_time;
  std::set<std::string> paths;
  for (const DivergedBranch* diverged : branches) {
    by_time.emplace(store_.history.summary(diverged->branch.head).committer.time, diverged);
    paths.insert(diverged->newer_path);
  }
  std::vector<std::string> described;
  std::vector<std::string> names;
  for (const auto& [time, diverged] : by_time) {
    const std::string which = paths.size() == 1 ? "" : ", to " + quote(diverged->newer_path);
    described.push_back(fmt::format("{} ({}{})", quote(diverged->branch.name), age(time), which));
    names.push_back(diverged->branch.name);
  }
  return {Code::kOutOfDate,
          fmt::format("{} branches have a newer change to {}, which {} lacks", branches.size(),
                      paths.size() == 1 ? quote(*paths.begin()) : "these files", quote(branch_)),
          fmt::format("with their last commits, they are {}", fmt::join(described, ", ")),
          Details{Reason::kNewerOnOtherBranch, {paths.begin(), paths.end()}, names}};
}

std::optional<Entry> NewerVersionCheck::file(std::uint64_t revision, const std::string& path) {
  return store_.objects.lookup_file(store_.history.tree(revision), path);
}

void NewerVersionCheck::find_diverged_branches() {
  if (std::exchange(knows_diverged_branches_, true)) {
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
    DivergedBranch& diverged = diverged_branches_.emplace_back(
        DivergedBranch{other, RenameTrail(store_, other.head, head_)});
    for (const std::uint64_t base : store_.history.merge_bases(tips, {other.head})) {
      diverged.bases.try_emplace(base, store_, base, other.head);
    }
  }
}

}  // namespace flr::server
