#include "flr-client/operations/repair.h"

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <utility>

#include "flr-client/transfer/upload.h"
#include "flr-client/workcopy/copy_lock.h"
#include "flr-client/workcopy/index.h"
#include "flr-client/workcopy/index_rebuild.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/error.h"
#include "lib/content/chunker.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/content/tree.h"
#include "lib/content/tree_edit.h"
#include "lib/remote/healing.h"
#include "lib/remote/sending.h"
#include "lib/remote/session.h"

namespace flr::client::operations {
namespace {

// For a tree that is built from nothing.
class NoListings : public TreeSource {
  std::shared_ptr<const Tree> load_tree(const Id& /*id*/) override { return nullptr; }
};

// The listings of the folders that this copy has whole are those of its revision.
std::size_t heal_listings(const remote::Session& session, const std::vector<FileState>& files,
                          const KeptFolders& folders) {
  std::vector<Change> bases;
  for (const auto& [path, row] : folders) {
    if (row.base) {
      bases.push_back({.path = path + '/', .after = empty_folder()});
    }
  }
  for (const FileState& file : files) {
    if (file.row.base) {
      bases.push_back({.path = file.path, .after = file.row.base});
    }
  }
  std::ranges::sort(bases, {}, &Change::path);
  NoListings nothing;
  const EditedTree built = edit_tree(nothing, Id(), bases, Spellings::kAny);
  std::vector<remote::Outgoing> listings;
  listings.reserve(built.trees.size());
  for (const NewTree& tree : built.trees) {
    listings.push_back({tree.id, tree.bytes});
  }
  return remote::heal_objects(session, listings);
}

// A file that is unchanged is its own good copy. Of an edited one there may be an original.
std::size_t heal_files(WorkingCopy& copy, std::vector<FileState> files) {
  const remote::Session& session = copy.server().session();
  std::atomic<std::size_t> healed = 0;
  std::vector<FileState*> unchanged;
  for (FileState& file : files) {
    // A file that equals its base would not be offered.
    const std::optional<Entry> base = std::exchange(file.row.base, std::nullopt);
    if (base && file.content && file.content->id == base->id) {
      unchanged.push_back(&file);
    } else if (base && base->size <= kSmallFileBytes) {
      if (const std::optional<std::string> original = copy.originals().find(base->id)) {
        healed += remote::heal_objects(session, std::array{remote::Outgoing{base->id, *original}});
      }
    }
  }
  offer_files(copy, unchanged, [&](std::span<const remote::Outgoing> objects) {
    healed += remote::heal_objects(session, objects);
  });
  return healed;
}

// Opening the working copy finishes what only the old index knows to be unfinished.
void finish_interrupted_work(const Context& context) {
  try {
    const WorkingCopy copy(context, WorkingCopy::Use::kChange);
  } catch (const Error& error) {
    if (error.code() != Code::kCorrupt) {
      throw;
    }
  }
}

}  // namespace

std::size_t repair_server(const Context& context) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  std::vector<FileState> files = scan(copy, PathSet(), {.unchanged = true});
  learn_contents(copy, files);
  std::size_t healed = heal_listings(copy.server().session(), files, copy.index().folders.all());
  healed += heal_files(copy, std::move(files));
  return healed;
}

void repair_index(const Context& context) {
  std::optional<CopyLock> lock(std::in_place, context, CopyLock::Kind::kChange);
  if (has_usable_index(context.root)) {
    lock.reset();
    finish_interrupted_work(context);
    lock.emplace(context, CopyLock::Kind::kChange);
  }
  rebuild_index(context);
  const std::unique_ptr<Index> index = open_index(context);
  save_origin(context.root, *index);
}

}  // namespace flr::client::operations
