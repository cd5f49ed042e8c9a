#include "flr-server/store/lock_rules.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-server/store/path_history.h"
#include "flr-server/store/rule_files.h"
#include "lib/base/clock.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

using Names = std::map<std::string, std::string>;

const std::string& name_in(const Names& earlier, const std::string& path) {
  const auto found = earlier.find(path);
  return found == earlier.end() ? path : found->second;
}

// The files on one branch, beside the same files on the others.
class BranchView {
 public:
  BranchView(Store& store, std::string branch, std::uint64_t merged)
      : store_(store),
        branch_(std::move(branch)),
        head_(store.history.head(branch_)),
        merged_(merged) {
    for (const std::string& name : store.locks.branches()) {
      const std::uint64_t other = store.history.ref(name, RefKind::kBranch).value_or(head_);
      if (other != head_) {
        names_on_locked_branches_[name] = earlier_names(store, other, head_);
      }
    }
  }

  // Another user's lock on this file, under its name here or on the lock's own branch.
  [[nodiscard]] std::optional<Lock> foreign_lock(const std::string& path,
                                                 const std::string& user) const {
    if (auto lock = store_.locks.find(path); lock && lock->user != user) {
      return lock;
    }
    for (const auto& [branch, names] : names_on_locked_branches_) {
      auto lock = names.contains(path) ? store_.locks.find(names.at(path)) : std::nullopt;
      if (lock && lock->user != user && lock->branch == branch) {
        return lock;
      }
    }
    return std::nullopt;
  }

  // Throws kOutOfDate if merging some other branch would change this file, other than to `edited`.
  void check_no_newer_version(const std::string& path, const std::optional<Entry>& edited) {
    const std::optional<Entry> mine = file(head_, path);
    for (const Rival& rival : rivals()) {
      const std::string& their_path = name_in(rival.their_names, path);
      const std::optional<Entry> theirs = file(rival.branch.head, their_path);
      const auto is_unchanged_since = [&](const auto& base) {
        return file(base.first, name_in(base.second, their_path)) == theirs;
      };
      if (theirs == mine || std::ranges::any_of(rival.bases, is_unchanged_since) ||
          (!theirs && rival.bases.empty()) ||
          (theirs && (theirs == edited || went_on_from(path, *theirs, rival)))) {
        continue;
      }
      const std::string& name = rival.branch.name;
      throw Error(
          Code::kOutOfDate,
          fmt::format("the branch {} has a newer change to {}, which {} lacks: {}", quote(name),
                      quote(path), quote(branch_),
                      last_change(store_, rival.branch.head, their_path)),
          "",
          fmt::format(
              "bring it here with 'flr merge {0}', work there with 'flr switch {0}', or accept a "
              "later conflict with 'flr lock --force'",
              shell_word(name)));
    }
  }

 private:
  // A branch with revisions that this one lacks.
  struct Rival {
    Branch branch;
    Names their_names;                     // By the name here.
    std::map<std::uint64_t, Names> bases;  // With the names there, by the name on their branch.
  };

  std::optional<Entry> file(std::uint64_t revision, const std::string& path) {
    return store_.objects.lookup_file(store_.history.tree(revision), path);
  }

  // Whether this branch has had that version too, since the two parted.
  bool went_on_from(const std::string& path, const Entry& version, const Rival& rival) {
    const Ancestry shared = store_.history.ancestry(rival.branch.head);
    return std::ranges::any_of(revisions_touching(store_, store_.history.ancestry(head_), path),
                               [&](std::uint64_t revision) {
                                 return !shared.contains(revision) &&
                                        file(revision, path) == version;
                               });
  }

  const std::vector<Rival>& rivals() {
    if (rivals_) {
      return *rivals_;
    }
    rivals_.emplace();
    const std::vector<Branch> branches = store_.history.branches();
    const auto own = std::ranges::find(branches, branch_, &Branch::name);
    if (own == branches.end() || own->exempt) {
      return *rivals_;
    }
    const std::vector<std::uint64_t> tips = {head_, merged_};
    const Ancestry have = store_.history.ancestry(tips);
    for (const Branch& other : branches) {
      if (other.exempt || have.contains(other.head)) {
        continue;
      }
      Rival& rival = rivals_->emplace_back(Rival{other, earlier_names(store_, other.head, head_)});
      for (const std::uint64_t base : store_.history.merge_bases(tips, {other.head})) {
        rival.bases[base] = earlier_names(store_, base, other.head);
      }
    }
    return *rivals_;
  }

  Store& store_;
  const std::string branch_;
  const std::uint64_t head_;
  const std::uint64_t merged_;
  std::map<std::string, Names> names_on_locked_branches_;
  std::optional<std::vector<Rival>> rivals_;
};

// Someone whose lock was broken hears of it in the refusal, whichever it is.
std::string broken_remark(Store& store, const std::string& user, const std::string& path) {
  const std::optional<std::string> breaker = store.locks.breaker(user, path);
  return breaker ? printable(*breaker) + " broke your lock on it" : "";
}

// Whether merging this version into `branch` leaves the lock's holder with the newest.
bool holder_has_had(Store& store, const Lock& lock, const api::Commit& request,
                    const std::string& path) {
  const auto holder_head = store.history.ref(lock.branch, RefKind::kBranch);
  const std::uint64_t made = last_touching(store, store.history.ancestry(request.merged), path);
  return lock.branch != request.branch && holder_head &&
         store.history.ancestry(*holder_head).contains(made);
}

// A merge that keeps its own version takes back the holder's change, as an edit would.
void check_no_locked_change_is_dropped(const api::Commit& request, const MergeSource& source,
                                       const BranchView& view, const std::string& user) {
  for (const std::string& path : source.dropped(request.changes)) {
    const std::optional<Lock> other = view.foreign_lock(path, user);
    if (other && other->branch != request.branch) {
      throw Error(Code::kLocked, describe_lock(*other), "this merge leaves out their change to it",
                  "run 'flr merge --abort' and merge again, keeping that change, or wait until it "
                  "is unlocked");
    }
  }
}

void move_locks_with_renames(Store& store, const api::Commit& request, const std::string& user) {
  for (const Change& change : request.changes) {
    std::optional<Lock> lock = change.from.empty() ? std::nullopt : store.locks.find(change.from);
    if (lock && lock->user == user && lock->branch == request.branch) {
      store.locks.remove(change.from);
      lock->path = change.path;
      store.locks.put(*lock);
    }
  }
}

}  // namespace

void take_locks(Store& store, const api::Lock& request, const std::string& user) {
  BranchView view(store, request.branch, request.merged);
  const std::uint64_t head = store.history.head(request.branch);
  for (const auto& [path, base, edited] : request.files) {
    if (const auto other = view.foreign_lock(path, user)) {
      throw Error(Code::kLocked, describe_lock(*other), "",
                  "wait for them to commit or unlock it; an admin can break the lock with 'flr "
                  "unlock --force PATH'");
    }
    if (!request.force) {
      if (store.objects.lookup_file(store.history.tree(head), path) != base) {
        throw Error(Code::kOutOfDate,
                    fmt::format("your copy of {} is out of date: {} changed it on {}", quote(path),
                                last_change(store, head, path), quote(request.branch)),
                    "", "run 'flr update', then lock it again");
      }
      view.check_no_newer_version(path, edited);
    }
    // Locking again keeps the age, and the reason unless there is a new one.
    Lock lock = store.locks.find(path).value_or(
        Lock{{.path = path, .user = user, .created = now_seconds()}});
    lock.branch = request.branch;
    lock.reason = request.reason.empty() ? lock.reason : request.reason;
    lock.forced = request.force;
    store.locks.put(lock);
    store.events.add(
        {.kind = "lock", .user = user, .branch = lock.branch, .path = path, .text = lock.reason});
  }
}

std::vector<std::string> pass_locks(Store& store, const api::Commit& request,
                                    const MergeSource& source, const std::string& user) {
  // The rules from before this commit count, so that it cannot lift them for itself.
  const Attributes attributes = settings_at(store, store.history.head(request.branch)).attributes;
  BranchView view(store, request.branch, request.merged);
  check_no_locked_change_is_dropped(request, source, view, user);
  std::vector<std::string> released;
  for (const Change& change : request.changes) {
    const std::string& path = change.path;
    const bool is_carried = source.carries(change);
    const std::optional<Lock> other = view.foreign_lock(path, user);
    if (other && !(is_carried && holder_has_had(store, *other, request, path))) {
      throw Error(Code::kLocked, describe_lock(*other), broken_remark(store, user, path),
                  "commit the other files by name, or park your work with 'flr shelve' until it is "
                  "unlocked");
    }
    if (is_carried) {
      continue;
    }
    std::optional<Lock> own = store.locks.find(path);
    if (!own && change.before && attributes.has(path, Attribute::kLock)) {
      throw Error(Code::kLocked, quote(path) + " needs a lock, and you hold none",
                  broken_remark(store, user, path), "lock it with 'flr lock', then commit again");
    }
    if (own && !own->forced) {
      view.check_no_newer_version(path, change.after);
    }
    if (own && request.keep_locks) {
      own->branch = request.branch;
      store.locks.put(*own);
    } else if (own) {
      store.locks.remove(path);
      released.push_back(path);
    }
  }
  move_locks_with_renames(store, request, user);
  return released;
}

}  // namespace flr::server
