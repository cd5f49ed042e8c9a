#include "flr-server/store/commit.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-server/store/lock_rules.h"
#include "flr-server/store/path_history.h"
#include "flr-server/store/rule_files.h"
#include "lib/base/clock.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/content/rename_finder.h"
#include "lib/content/tree_edit.h"

namespace flr::server {
namespace {

void check_key(const std::string& key) {
  if (key.size() < 16 || key.size() > 64) {
    throw Error(Code::kInvalid, "a commit's key has 16 to 64 random bytes");
  }
}

void check_description(api::Commit& request) {
  check_key(request.key);
  if (request.message.size() > kMostMessageBytes) {
    throw Error(Code::kTooLarge, "the message is longer than " + human_bytes(kMostMessageBytes), "",
                "shorten it");
  }
  request.zone = request.zone.empty() ? "+0000" : request.zone;
  const bool has_sign = request.zone[0] == '+' || request.zone[0] == '-';
  if (request.zone.size() != 5 || !has_sign || !parse_number(request.zone.substr(1))) {
    throw Error(Code::kInvalid, "a time zone is written as +0100");
  }
  if (request.changes.empty() && request.merged == 0) {
    throw Error(Code::kInvalid, "a commit needs at least one change");
  }
}

void check_up_to_date(Store& store, std::uint64_t head, const std::vector<Change>& changes) {
  const Id root = store.history.tree(head);
  for (const Change& change : changes) {
    if (store.objects.lookup_file(root, change.path) == change.before) {
      continue;
    }
    const std::string who = last_change(store, head, change.path);
    throw Error(Code::kOutOfDate,
                fmt::format("{} changed {} after your last update", who, quote(change.path)), "",
                "run 'flr update' to merge that change, then commit again");
  }
}

// Nothing if the key is new. Revision 0 if its commit was called off.
std::optional<api::Committed> earlier_outcome(Store& store, const std::string& key) {
  auto row =
      store.database.query("SELECT revision FROM commit_keys WHERE key = ?", sqlite::Blob{key});
  if (!row.next()) {
    return std::nullopt;
  }
  const api::Revision revision = store.history.revision(row.number(0));
  return api::Committed{revision.number, revision.id, revision.first_parent()};
}

void record_paths(Store& store, std::uint64_t revision, std::uint64_t merged,
                  const std::vector<Change>& changes) {
  const Id merged_tree = store.history.tree(merged);
  for (const Change& change : changes) {
    // What a merge only brings over was changed by an earlier revision.
    if (merged == 0 || store.objects.lookup(merged_tree, change.path) != change.after) {
      store.database.run("INSERT OR IGNORE INTO touched VALUES (?, ?)", change.path, revision);
    }
    if (!change.from.empty()) {
      store.database.run("INSERT OR IGNORE INTO renames VALUES (?, ?, ?)", revision, change.path,
                         change.from);
    }
  }
}

void record_activity(Store& store, std::int64_t time, const std::vector<Change>& changes) {
  std::uint64_t bytes = 0;
  for (const Change& change : changes) {
    bytes += change.after.value_or(Entry()).size;
  }
  store.database.run(
      "INSERT INTO activity VALUES (?1 / 86400, 1, ?2) ON CONFLICT DO UPDATE SET revisions = "
      "revisions + 1, bytes = bytes + ?2",
      time, bytes);
}

// Anyone may keep a side branch up to date. The default branch takes nothing that they could not
// write.
void check_write_rules(const api::Commit& request, const MergeSource& source,
                       const WriteRules& rules) {
  for (const Change& change : request.changes) {
    if (request.branch == api::kDefaultBranch || !source.carries(change)) {
      rules.check(change.path);
    }
  }
  // Merging a change away is as good as taking it back.
  for (const std::string& path : source.dropped(request.changes)) {
    rules.check(path);
  }
}

// Returns how many locks it released.
std::uint64_t pass_checks(Store& store, const api::Commit& request, const std::string& user,
                          const WriteRules& rules) {
  const std::uint64_t head = store.history.head(request.branch);
  const MergeSource source(store, head, request.merged);
  check_write_rules(request, source, rules);
  // Locks first: updating would not help someone whose file is locked.
  const std::uint64_t released = pass_locks(store, request, source, user);
  check_up_to_date(store, head, request.changes);
  return released;
}

api::Committed add_revision(Store& store, const api::Commit& request, const std::string& user,
                            const WriteRules& rules) {
  const std::uint64_t head = store.history.head(request.branch);
  const std::uint64_t released = pass_checks(store, request, user, rules);
  for (const Change& change : request.changes) {
    if (change.after) {
      store.objects.require(change.after->piece());
    }
  }

  check_rule_files(store, request.changes);

  // Build and store the new listings.
  const EditedTree edited = edit_tree(store.objects, store.history.tree(head), request.changes);
  for (const NewTree& tree : edited.trees) {
    if (!store.objects.contains(tree.id)) {
      store.objects.insert(store.objects.prepare_tree(tree.id, tree.bytes, tree.previous));
    }
  }

  // Record the revision, and move the branch to it.
  const Signature author{.name = user, .time = now_seconds(), .zone = request.zone};
  RevisionContent content{
      .tree = edited.root, .author = author, .committer = author, .message = request.message};
  std::vector<std::uint64_t> parents;
  for (const std::uint64_t parent : {head, request.merged == head ? 0 : request.merged}) {
    if (parent != 0) {
      parents.push_back(parent);
      content.parents.push_back(store.history.summary(parent).id);
    }
  }
  const std::uint64_t number = store.history.add(content, parents, request.branch, user);
  record_paths(store, number, request.merged, request.changes);
  record_paths(store, number, request.merged, edited.folders);
  record_activity(store, author.time, request.changes);
  store.history.set_ref(request.branch, RefKind::kBranch, number);
  store.database.run("INSERT INTO commit_keys VALUES (?, ?)", sqlite::Blob{request.key}, number);
  return {number, content.id(), head, released};
}

}  // namespace

void check_changes(std::vector<Change>& changes) {
  std::ranges::sort(changes, {}, &Change::path);
  std::set<std::string_view> deleted;
  const Change* previous = nullptr;
  for (const Change& change : changes) {
    check_path(change.path);
    if (change.before == change.after || (change.after && change.after->is_folder()) ||
        (previous != nullptr && previous->path == change.path)) {
      throw Error(Code::kInvalid, "the change of " + quote(change.path) + " is malformed",
                  "each change must name another file, and really change it");
    }
    if (!change.after) {
      deleted.insert(change.path);
    }
    previous = &change;
  }
  for (Change& change : changes) {
    if (change.before || deleted.erase(change.from) == 0) {
      change.from.clear();
    }
  }
}

api::Committed publish_commit(Collection& collection, api::Commit request, const std::string& user,
                              const WriteRules& rules) {
  // Do what can be done before other writers have to wait.
  request.branch = request.branch.empty() ? api::kDefaultBranch : request.branch;
  check_description(request);
  check_changes(request.changes);
  if (request.only_check) {
    collection.try_out([&](Store& store) { pass_checks(store, request, user, rules); });
    return {};
  }
  collection.read([&](Store& store) {
    try {
      find_renames(request.changes, [&](const Id& id) { return store.objects.read(id); });
    } catch (const Error& error) {
      // A file whose old content is damaged can still be deleted.
      if (error.code() != Code::kCorrupt) {
        throw;
      }
    }
  });

  api::Committed outcome;
  collection.write([&](Store& store) {
    const auto earlier = earlier_outcome(store, request.key);
    outcome = earlier ? *earlier : add_revision(store, request, user, rules);
  });
  if (outcome.revision == 0) {
    throw Error(Code::kConflict, "this commit was called off", "", "commit again");
  }
  return outcome;
}

api::Committed settle_commit(Collection& collection, const std::string& key) {
  check_key(key);
  api::Committed outcome;
  collection.write([&](Store& store) {
    store.database.run("INSERT OR IGNORE INTO commit_keys VALUES (?, NULL)", sqlite::Blob{key});
    outcome = earlier_outcome(store, key).value();
  });
  return outcome;
}

}  // namespace flr::server
