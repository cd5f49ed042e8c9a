// Opening and watching a collection, and reading its revisions, folders and differences.
#include <fmt/core.h>

#include <algorithm>

#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "flr-server/store/last_change.h"
#include "flr-server/store/log_query.h"
#include "flr-server/store/path_history.h"
#include "flr-server/store/rename_trail.h"
#include "flr-server/store/revision_names.h"
#include "flr-server/store/rule_files.h"
#include "lib/api/event_calls.h"
#include "lib/base/text.h"
#include "lib/content/tree_diff.h"

namespace flr::server {
namespace {

api::Open::Reply open_collection(const Caller& caller, api::Open& call) {
  // Read before the snapshot, so that a page is never cached under a newer edition than it shows.
  const std::string edition = caller.edition();
  const bool hides_folders = caller.accounts().rights.hides_anything(caller.envelope.collection);
  return caller.collection().read([&](Store& store) {
    const auto id_of = [&](std::uint64_t number) {
      return number > 0 && number <= store.history.count() ? store.history.id(number) : Id();
    };
    // Only a working copy names a revision, so other programs are never turned away.
    const std::uint64_t level =
        id_of(call.known) ? caller.envelope.client_level : api::kClientLevel;
    if (level < api::kLevelWithHiddenFolders && caller.sight() != nullptr) {
      throw Error(Code::kNewerFormat, "this flr is too old for your rights in the collection",
                  "you see only some of its folders, and it would not notice when those change",
                  "upgrade flr; your working copy and its changes stay as they are");
    }
    if (level < api::kLevelWithAttributes) {
      for (const std::uint64_t revision :
           {call.known, store.refs.head(store.settings.default_branch())}) {
        require_rules_of_first_release(rule_files(store, revision, {}));
      }
    }
    return api::Open::Reply{.uuid = store.settings.uuid(),
                            .known_id = id_of(call.known),
                            .user = caller.name(),
                            .role = caller.role,
                            .broken = store.locks.broken(caller.name(), call),
                            .may_write = caller.user && caller.frozen() == api::Frozen::kNo &&
                                         caller.write_rules().allow_anything(),
                            .edition = edition,
                            .merging_id = id_of(call.merging),
                            .sight = caller.sight_key(),
                            .name = caller.envelope.collection,
                            .frozen = caller.frozen(),
                            .hides_folders = hides_folders};
  });
}

// Lists `revision` and its first parents, back to where they join the first parents of `known`.
api::Lineage lineage_of(Store& store, std::uint64_t revision, std::uint64_t known) {
  const Ancestry line = store.history.first_parents(revision);
  const Ancestry known_line = store.history.first_parents(known);
  api::Lineage lineage;
  for (; revision > 0 && lineage.revisions.size() < api::kPageItems; --revision) {
    if (!line.contains(revision)) {
      continue;
    }
    if (known_line.contains(revision)) {
      lineage.joins = revision;
      break;
    }
    lineage.revisions.push_back({revision, store.history.id(revision)});
  }
  return lineage;
}

api::Resolve::Reply resolve(const Caller& caller, api::Resolve& call) {
  return caller.collection().read([&](Store& store) {
    api::Resolve::Reply reply =
        call.only_branch ? resolve_branch(store, call.rev) : resolve_revision(store, call);
    add_review_and_checks(store, reply.revision);
    if (call.lineage_known) {
      reply.lineage = lineage_of(store, reply.revision.number, *call.lineage_known);
    }
    return reply;
  });
}

api::Log::Reply list_revisions(const Caller& caller, api::Log& call) {
  check_page_size(call.also_without.size(), "revisions");
  constexpr std::size_t kMaxWords = 50;
  if (call.words.size() > kMaxWords) {
    throw Error(Code::kTooLarge, fmt::format("a search holds at most {} words", kMaxWords), "",
                "leave some out");
  }
  return caller.collection().read([&](Store& store) { return read_log(store, call); });
}

api::Browse::Reply folder_page(const Tree& folder, const api::Browse& call) {
  std::vector<const TreeItem*> items;
  items.reserve(folder.items.size());
  for (const TreeItem& item : folder.items) {
    items.push_back(&item);
  }
  std::ranges::stable_partition(items,
                                [](const TreeItem* item) { return item->entry.is_folder(); });

  api::Browse::Reply reply{.total = items.size()};
  for (auto i = call.offset; i < items.size() && reply.items.size() < page_limit(call.limit); ++i) {
    reply.items.push_back({std::string(items[i]->name()), items[i]->entry});
  }
  return reply;
}

void add_last_changes(Store& store, const api::Browse& call, api::Browse::Reply& reply) {
  Mainline line = store.history.mainline(call.revision);
  std::map<std::uint64_t, api::Revision> known;
  const auto last_change_of = [&](const std::string& path) {
    const auto [found, is_new] = known.try_emplace(find_last_change(store, line, path));
    found->second = is_new ? store.history.summary(found->first) : found->second;
    return found->first == 0 ? std::nullopt : std::optional(found->second);
  };
  for (api::Item& item : reply.items) {
    item.changed = last_change_of(join_path(call.path, item.name));
  }
  reply.changed = reply.file ? last_change_of(call.path) : std::nullopt;
}

api::Browse::Reply browse(const Caller& caller, api::Browse& call) {
  return caller.collection().read([&](Store& store) {
    const auto entry = store.objects.lookup(store.history.tree(call.revision), call.path);
    if (!entry) {
      throw Error(Code::kNotFound,
                  fmt::format("revision {} has no {}", call.revision, quote(call.path)), "",
                  {Reason::kNoSuchPath, {call.path}});
    }
    auto reply = entry->is_folder() ? folder_page(*store.objects.tree(entry->id), call)
                                    : api::Browse::Reply{entry};
    if (call.with_changes) {
      add_last_changes(store, call, reply);
    }
    return reply;
  });
}

void add_earlier_names(Store& store, const api::Compare& call, std::vector<Change>& changes) {
  RenameTrail trail(store, call.from, call.to);
  const Id new_tree = store.history.tree(call.to);
  for (Change& change : changes) {
    if (!change.after || (change.before && !call.for_merge)) {
      continue;
    }
    const std::optional<EarlierName> earlier = trail.earlier_name(change.path);
    if (earlier && (call.for_merge || !store.objects.lookup_file(new_tree, earlier->path))) {
      change.from = earlier->path;
      change.is_guess = earlier->is_doubtful;
    }
  }
}

api::Compare::Reply compare(const Caller& caller, api::Compare& call) {
  api::Compare::Reply reply;
  caller.collection().read([&](Store& store) {
    diff_trees(store.objects, store.history.tree(call.from), store.history.tree(call.to),
               PathSet(std::move(call.paths)), call.after, [&](Change change) {
                 reply.more = reply.changes.size() == page_limit(call.limit);
                 if (!reply.more) {
                   reply.changes.push_back(std::move(change));
                 }
                 return !reply.more;
               });
    add_earlier_names(store, call, reply.changes);
  });
  return reply;
}

api::CompareFolders::Reply compare_folders(const Caller& caller, api::CompareFolders& call) {
  std::vector<api::FolderChange> folders;
  caller.collection().read([&](Store& store) {
    diff_empty_folders(store.objects, store.history.tree(call.from), store.history.tree(call.to),
                       PathSet(std::move(call.paths)), [&](const std::string& path, bool is_added) {
                         folders.push_back({path, is_added});
                       });
  });
  std::ranges::sort(folders, {}, &api::FolderChange::path);
  const std::size_t total = folders.size();
  return {page_of(std::move(folders), call.offset, 0), total};
}

}  // namespace

void add_history_methods(Service& service) {
  service.add(open_collection);
  service.add(resolve);
  service.add(list_revisions);
  service.add(browse);
  service.add(compare);
  service.add(compare_folders);
}

}  // namespace flr::server
