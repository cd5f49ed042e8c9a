#include "flr-server/store/commit.h"

#include <algorithm>

#include "flr-server/store/backout_search.h"
#include "flr-server/store/commit_checks.h"
#include "flr-server/store/content_rules.h"
#include "flr-server/store/direct_commits.h"
#include "flr-server/store/folder_changes.h"
#include "flr-server/store/hidden_changes.h"
#include "flr-server/store/name_rules.h"
#include "flr-server/store/new_revision.h"
#include "flr-server/store/review_ends.h"
#include "flr-server/store/rule_files.h"
#include "lib/base/text.h"
#include "lib/content/tree_diff.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

void check_description(api::Commit& request) {
  api::check_key(request.key);
  if (request.message.size() > kMaxMessageBytes) {
    throw Error(Code::kTooLarge, "the message is longer than " + human_bytes(kMaxMessageBytes), "",
                "shorten it");
  }
  request.zone = request.zone.empty() ? "+0000" : request.zone;
  const bool has_sign = request.zone[0] == '+' || request.zone[0] == '-';
  if (request.zone.size() != 5 || !has_sign || !parse_number(request.zone.substr(1))) {
    throw Error(Code::kInvalid, "a time zone is written as +0100");
  }
  if (request.changes.empty() && request.folders.empty() && request.merged == 0) {
    throw Error(Code::kInvalid, "a commit needs at least one change");
  }
}

// Returns nullopt if the key is new, and revision 0 if its commit was cancelled.
std::optional<api::Committed> earlier_outcome(Store& store, const std::string& key) {
  const std::optional<std::uint64_t> number = store.commit_keys.find(key);
  if (!number) {
    return std::nullopt;
  }
  const LensScope whole(store, nullptr);
  const api::Revision revision = store.history.revision(*number);
  return api::Committed{revision.number, revision.id, revision.first_parent()};
}

// Working copies do not see submodules, so the server merges those. Where both sides have moved
// one, the branch keeps its own.
void add_merged_submodules(Store& store, std::uint64_t head, api::Commit& request) {
  const std::vector<std::uint64_t> bases = store.history.merge_bases({head}, {request.merged});
  const Id own_tree = store.history.tree(head);
  const auto is_link = [](const std::optional<Entry>& entry) {
    return entry && entry->is_submodule();
  };
  std::map<std::string, std::optional<Entry>> links;
  const auto take = [&](const Change& theirs) {
    if ((is_link(theirs.before) || is_link(theirs.after)) &&
        (!theirs.after || is_link(theirs.after)) &&
        store.objects.lookup(own_tree, theirs.path) == theirs.before) {
      links[theirs.path] = theirs.after;
    }
    return true;
  };
  diff_trees(store.objects, store.history.tree(bases.empty() ? 0 : bases[0]),
             store.history.tree(request.merged), PathSet(), "", take, Submodules::kShow);

  // A file that the merge deletes may be making room for one.
  for (Change& change : request.changes) {
    if (const auto link = links.extract(change.path); link && !change.after) {
      change.after = link.mapped();
    }
  }
  for (const auto& [path, entry] : links) {
    request.changes.push_back({.path = path, .after = entry});
  }
  std::ranges::sort(request.changes, {}, &Change::path);
}

struct Checked {
  std::vector<std::string> released;  // The paths whose locks have ended.
  std::vector<std::string> warnings;
};

// Makes every check, and updates the locks.
Checked check_commit(Store& store, api::Commit& request, const std::string& user,
                     const WriteRules& rules, ContentRules& content_rules) {
  Checked checked{check_commit_and_update_locks(store, request, user, rules)};
  settle_folder_changes(store, request, rules);
  if (!request.only_check) {
    check_rule_files(store, request.changes);
  }
  // The commit's own rules count, so that a rule and its exceptions can come with their files.
  const Attributes attributes =
      attributes_after(store, store.refs.head(request.branch), request.changes);
  content_rules.check(store, attributes);
  checked.warnings = check_new_names(store, request, attributes);
  return checked;
}

api::Committed add_revision(Store& store, api::Commit& request, const std::string& user,
                            Checked checked) {
  const std::uint64_t head = store.refs.head(request.branch);
  if (request.merged != 0) {
    add_merged_submodules(store, head, request);
  }

  const Signature author{.name = user, .time = now_seconds(), .zone = request.zone};
  NewRevision revision{
      .content = {.author = author, .committer = author, .message = request.message},
      .changes = request.changes,
      .branch = request.branch,
      .account = user,
      .folders = request.folders};
  for (const std::uint64_t parent : {head, request.merged == head ? 0 : request.merged}) {
    if (parent != 0) {
      revision.parents.push_back(parent);
    }
  }
  const std::uint64_t number = store_revision(store, revision);
  record_backouts(store, number, request);
  for (const auto& [path, entry] : request.picks) {
    store.picks.add(number, path, entry);
  }
  store.events.add({.kind = api::EventKind::kCommit,
                    .user = user,
                    .branch = request.branch,
                    .revision = number});
  for (const std::string& path : checked.released) {
    store.events.add(
        {.kind = api::EventKind::kUnlock, .user = user, .branch = request.branch, .path = path});
  }
  end_merged_reviews(store, request, user, number);
  store.refs.set_despite_protection(request.branch, RefKind::kBranch, number);
  store.commit_keys.add(request.key, number);
  return {number, revision.content.id(), head, checked.released.size(),
          std::move(checked.warnings)};
}

// The renames that a merge makes of files that only the merged revision has, as when such a file
// follows a moved folder.
Renames renames_from_merged(Store& store, const api::Commit& request) {
  const Id own_tree = store.history.tree(store.refs.head(request.branch));
  const Id merged_tree = store.history.tree(request.merged);
  Renames renames = renames_in(request.changes);
  std::erase_if(renames, [&](const auto& rename) {
    return store.objects.lookup_file(own_tree, rename.first) ||
           !store.objects.lookup_file(merged_tree, rename.first);
  });
  return renames;
}

// Returns a copy, since the commit may be tried twice. Through a lens it adds nothing.
api::Commit with_hidden_changes(Store& store, const Sight& sight, api::Commit request) {
  if (request.merged != 0 && store.lens == nullptr) {
    std::ranges::move(
        hidden_changes_of_merge(store, sight, store.refs.head(request.branch), request.merged),
        std::back_inserter(request.changes));
    std::ranges::sort(request.changes, {}, &Change::path);
  }
  return request;
}

// Runs check_changes(), but keeps the renames from the merged revision, which that would clear.
void check_commit_changes(const CollectionView& collection, api::Commit& request) {
  Renames from_merged;
  if (request.merged != 0) {
    from_merged =
        collection.read([&](Store& store) { return renames_from_merged(store, request); });
  }
  check_changes(request.changes);
  for (const auto& [from, to] : from_merged) {
    Change& change = *std::ranges::lower_bound(request.changes, to, {}, &Change::path);
    if (!change.before) {
      change.from = from;
    }
  }
}

}  // namespace

api::Committed publish_commit(const CollectionView& collection, api::Commit request,
                              const std::string& user, const WriteRules& rules,
                              const ReviewHooks* review) {
  // Do what can be done before other writers have to wait.
  request.branch = branch_or_default(collection, request.branch);
  check_description(request);
  check_commit_changes(collection, request);
  require_visible_commit(collection, request);
  WrongEndings wrong_endings;
  if (!request.only_check) {
    collection.read([&](Store& store) {
      detect_renames(store, request.changes);
      const std::uint64_t head = store.refs.find(request.branch, RefKind::kBranch).value_or(0);
      ContentRules(request, wrong_endings)
          .read_ahead(store, attributes_after(store, head, request.changes));
    });
  }

  const auto check_and_add = [&](Store& store, api::Commit& commit) {
    if (review != nullptr) {
      review->check(store);
    }
    ContentRules content_rules(commit, wrong_endings);
    Checked checked = check_commit(store, commit, user, rules, content_rules);
    // Last, so that this refusal means that the same commit would land on a new branch.
    if (review == nullptr) {
      check_direct_commit(store, commit);
    }
    return commit.only_check ? api::Committed()
                             : add_revision(store, commit, user, std::move(checked));
  };
  api::Committed outcome;
  const auto land = [&](Store& store) {
    if (const auto earlier =
            request.only_check ? std::nullopt : earlier_outcome(store, request.key)) {
      outcome = *earlier;
    } else if (collection.sight() == nullptr) {
      outcome = check_and_add(store, request);
    } else {
      api::Commit commit = with_hidden_changes(store, *collection.sight(), request);
      outcome = check_and_add(store, commit);
    }
    if (review != nullptr) {
      review->finish(store);
    }
  };
  collection.write_whole(land, request.only_check);
  if (outcome.revision == 0 && !request.only_check) {
    throw Error(Code::kConflict, "this commit was called off", "", "commit again");
  }
  return outcome;
}

api::Committed settle_commit(const CollectionView& collection, const std::string& key) {
  api::check_key(key);
  // No commit can be under way on a server that was started read-only.
  if (collection.frozen() == api::Frozen::kMaintenance) {
    return collection.read(
        [&](Store& store) { return earlier_outcome(store, key).value_or(api::Committed()); });
  }
  api::Committed outcome;
  collection.unarchived().write([&](Store& store) {
    store.commit_keys.cancel(key);
    outcome = earlier_outcome(store, key).value();
  });
  return outcome;
}

std::string branch_or_default(const CollectionView& collection, const std::string& branch) {
  return branch.empty()
             ? collection.read([](Store& store) { return store.settings.default_branch(); })
             : branch;
}

}  // namespace flr::server
