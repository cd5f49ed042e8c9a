#include "flr-server/store/usage.h"

#include <algorithm>
#include <chrono>

#include "lib/base/text.h"
#include "lib/content/tree_diff.h"

namespace flr::server {
namespace {

void keep_largest(std::vector<api::PathUsage>& items, std::size_t count) {
  std::ranges::stable_sort(items, std::greater<>(), &api::PathUsage::stored_bytes);
  items.resize(std::min(items.size(), count));
}

}  // namespace

std::uint64_t UsageCounter::count_object(Store& store, const Id& id) {
  const std::optional<ObjectRow> row = store.objects.find_unpurged(id);
  if (!row || (row->number < is_counted_.size() && is_counted_[row->number])) {
    return 0;
  }
  is_counted_.resize(std::max<std::size_t>(is_counted_.size(), row->number + 1));
  is_counted_[row->number] = true;
  std::uint64_t bytes = store.blobs.size(row->number);
  for (const Piece& piece :
       id.kind() == ObjectKind::kList ? parse_list(store.objects.read(*row)) : ChunkList()) {
    bytes += count_object(store, piece.id);
  }
  return bytes;
}

void UsageCounter::count_revision(Store& store, std::uint64_t revision) {
  const std::vector<std::uint64_t> parents = store.history.parents(revision);
  const auto count_file = [&](const Change& change) {
    if (const std::uint64_t bytes = change.after ? count_object(store, change.after->id) : 0;
        bytes > 0) {
      Sums& sums = by_file_[change.path];
      sums = {sums.bytes + bytes, sums.versions + 1};
    }
    return true;
  };
  diff_trees(store.objects, store.history.tree(parents.empty() ? 0 : parents[0]),
             store.history.tree(revision), PathSet(), "", count_file);
}

void UsageCounter::add_lists(Store& store, api::MeasureUsage::Reply& reply) const {
  constexpr std::size_t kItemsListed = 200;
  constexpr std::size_t kFilesListed = 20;
  const std::string& folder = reply.total.path;
  const auto add = [](api::PathUsage& usage, const Sums& sums) {
    usage.stored_bytes += sums.bytes;
    usage.versions += sums.versions;
  };
  for (auto file = by_file_.lower_bound(folder);
       file != by_file_.end() && file->first.starts_with(folder); ++file) {
    const auto& [path, sums] = *file;
    if (!is_within(path, folder)) {
      continue;
    }
    add(reply.total, sums);
    const std::string item = path.substr(0, path.find('/', folder.size() + 1));
    const bool is_folder = item != path;
    if (reply.items.empty() || reply.items.back().path != item ||
        reply.items.back().is_folder != is_folder) {
      reply.items.push_back({item, is_folder});
    }
    add(reply.items.back(), sums);
    add(reply.largest.emplace_back(api::PathUsage{path}), sums);
    if (reply.largest.size() == api::kPageItems) {
      keep_largest(reply.largest, kFilesListed);
    }
    reply.total.is_folder |= path != folder;
  }
  keep_largest(reply.items, kItemsListed);
  keep_largest(reply.largest, kFilesListed);

  const Id head = store.history.tree(store.refs.head(store.settings.default_branch()));
  const auto add_size = [&](api::PathUsage& usage) {
    usage.size = store.objects.lookup(head, usage.path).value_or(Entry()).size;
  };
  std::ranges::for_each(reply.items, add_size);
  std::ranges::for_each(reply.largest, add_size);
  add_size(reply.total);
  // The root has no entry that would give its size.
  const std::shared_ptr<const Tree> root = store.objects.tree(folder.empty() ? head : Id());
  for (const TreeItem& item : root->items) {
    reply.total.size += item.entry.size;
  }
}

api::MeasureUsage::Reply UsageCounter::measure(Store& store, const std::string& path) {
  if (!path.empty() && !store.touched.contains(path)) {
    throw Error(Code::kNotFound, "no revision has " + quote(path), "",
                {Reason::kNoSuchPath, {path}});
  }
  const std::uint64_t revisions = store.history.count();
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  const std::lock_guard lock(mutex_);
  for (; counted_ < revisions && std::chrono::steady_clock::now() < end; ++counted_) {
    count_revision(store, counted_ + 1);
  }
  api::MeasureUsage::Reply reply{
      .counted = std::min(counted_, revisions), .revisions = revisions, .total = {path}};
  if (reply.counted == revisions) {
    add_lists(store, reply);
  }
  return reply;
}

void UsageCounter::clear() {
  const std::lock_guard lock(mutex_);
  counted_ = 0;
  is_counted_ = {};
  by_file_.clear();
}

}  // namespace flr::server
