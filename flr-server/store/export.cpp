#include "flr-server/store/export.h"

#include "lib/content/tree_diff.h"

namespace flr::server {
namespace {

constexpr std::size_t kMaxExportPageBytes = 4 << 20;

// Adds at most `room` changes. Returns whether that was all of them.
bool add_changes(Store& store, std::uint64_t number, const RevisionContent& content,
                 const std::string& after, std::size_t room, std::vector<Change>& changes) {
  const std::uint64_t parent =
      content.parents.empty() ? 0 : store.history.number(content.parents[0]).value();
  bool is_whole = true;
  const auto take = [&](Change change) {
    is_whole = changes.size() < room;
    if (is_whole) {
      change.from = store.renames.moved_from(number, change.path).value_or("");
      changes.push_back(std::move(change));
    }
    return is_whole;
  };
  diff_trees(store.objects, store.history.tree(parent), content.tree, PathSet(), after, take,
             Submodules::kShow);
  return is_whole;
}

std::vector<Id> purged_files(Store& store, const std::vector<api::WholeRevision>& revisions) {
  std::vector<Id> purged;
  for (const api::WholeRevision& revision : revisions) {
    for (const Change& change : revision.changes) {
      if (change.after && store.objects.is_purged(change.after->id)) {
        purged.push_back(change.after->id);
      }
    }
  }
  return purged;
}

}  // namespace

api::ExportRefs::Reply export_refs(Store& store, std::uint64_t offset) {
  api::ExportRefs::Reply reply;
  std::size_t bytes = 0;
  // Through a lens, a ref without any visible revision is left out, and `offset` does not count it.
  std::uint64_t to_skip = store.lens == nullptr ? 0 : offset;
  for (const auto& [name, kind, revision] : store.refs.page(offset - to_skip, INT64_MAX)) {
    const std::uint64_t shown = store.history.stand_in(revision);
    if (shown == 0) {
      continue;
    }
    if (to_skip > 0) {
      --to_skip;
      continue;
    }
    api::WholeRef& ref =
        reply.refs.emplace_back(api::WholeRef{full_ref_name(name, kind), store.history.id(shown)});
    if (kind == RefKind::kTag) {
      ref.annotations = store.refs.annotations(name);
    }
    for (const api::Annotation& annotation : ref.annotations) {
      bytes += annotation.message.size();
    }
    if (bytes >= kMaxExportPageBytes || reply.refs.size() == api::kPageItems) {
      break;
    }
  }
  return reply;
}

api::ExportRevisions::Reply export_revisions(Store& store, const api::ExportRevisions& request) {
  const Ancestry named = store.history.ancestry(store.refs.revisions());
  api::ExportRevisions::Reply reply{.total = named.newest()};
  std::size_t items = 0;
  std::size_t bytes = 0;
  for (std::uint64_t number = request.from; number <= named.newest(); ++number) {
    if (!named.contains(number) || !store.history.is_visible(number)) {
      continue;
    }
    if (items >= api::kPageItems || bytes >= kMaxExportPageBytes) {
      reply.from = number;
      break;
    }
    const RevisionContent content = store.history.content(number);
    api::WholeRevision& revision = reply.revisions.emplace_back(
        api::WholeRevision{store.lens == nullptr ? content.id() : store.history.id(number),
                           content.parents, content.author, content.committer, content.encoding,
                           content.message, store.history.summary(number).branch});
    diff_empty_folders(store.objects,
                       store.history.tree(store.history.summary(number).first_parent()),
                       content.tree, PathSet(), [&](const std::string& path, bool is_added) {
                         if (is_added) {
                           reply.empty_folders.push_back(path);
                         }
                       });
    if (!add_changes(store, number, content, number == request.from ? request.after : "",
                     api::kPageItems - items, revision.changes)) {
      reply.from = number;
      reply.after = revision.changes.back().path;
      break;
    }
    items += 1 + revision.changes.size();
    bytes += content.message.size();
  }
  reply.purged = purged_files(store, reply.revisions);
  return reply;
}

}  // namespace flr::server
