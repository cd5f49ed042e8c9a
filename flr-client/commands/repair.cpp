#include <atomic>

#include "flr-client/commands/commands.h"
#include "flr-client/transfer/upload.h"
#include "flr-client/ui/output.h"
#include "flr-client/workcopy/index_rebuild.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/scan.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/tree_edit.h"
#include "lib/remote/healing.h"

namespace flr::client {
namespace {

// For a tree that is built from nothing.
class NoListings : public TreeSource {
  std::shared_ptr<const Tree> load_tree(const Id& /*id*/) override { return nullptr; }
};

// The listings of the folders that this copy has whole are those of its revision.
std::size_t heal_listings(const remote::Session& session, const std::vector<FileState>& files) {
  std::vector<Change> bases;
  for (const FileState& file : files) {
    if (file.row.base) {
      bases.push_back({.path = file.path, .after = file.row.base});
    }
  }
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
void finish_interrupted_work(const std::filesystem::path& root) {
  try {
    const WorkingCopy copy(WorkingCopy::Use::kChange, root);
  } catch (const Error& error) {
    if (error.code() != Code::kCorrupt) {
      throw;
    }
  }
}

int repair_index() {
  const std::filesystem::path root = WorkingCopy::find_root();
  File lock = lock_working_copy(root);
  if (has_usable_index(root)) {
    lock = File();
    finish_interrupted_work(root);
    lock = lock_working_copy(root);
  }
  rebuild_index(root);
  const std::unique_ptr<Index> index = open_index(root);
  save_origin(root, *index);
  return 0;
}

int run_repair(const cli::Arguments& arguments) {
  if (arguments.has("index")) {
    return repair_index();
  }
  WorkingCopy copy(WorkingCopy::Use::kChange);
  std::vector<FileState> files = scan(copy, PathSet(), {.unchanged = true});
  learn_contents(copy, files);
  std::size_t healed = heal_listings(copy.server().session(), files);
  healed += heal_files(copy, std::move(files));
  if (healed == 0) {
    say("The server's copies of what this working copy has are sound.");
  } else {
    say("Repaired {} on the server. 'flr-server verify' tells whether any damage is left.",
        count_of(healed, "object"));
  }
  return 0;
}

}  // namespace

cli::Command repair_command() {
  return {.name = "repair",
          .summary = "Heal the server's damaged content from this working copy",
          .details =
              "Has the server rehash everything that this working copy has, and sends "
              "what turns out to be damaged. Your files are not changed.",
          .options = {{"index", 0, "", "instead, rebuild this working copy's own index"}},
          .examples = {"flr repair"},
          .run = run_repair};
}

}  // namespace flr::client
