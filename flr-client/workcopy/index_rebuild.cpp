#include "flr-client/workcopy/index_rebuild.h"

#include <fmt/core.h>

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/empty_folders.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/sight.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/update.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/history_calls.h"
#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/content/text_diff.h"
#include "lib/os/clock.h"
#include "lib/os/disk.h"
#include "lib/os/disk_file.h"
#include "lib/os/file.h"
#include "lib/os/machine.h"
#include "lib/os/paths.h"
#include "lib/remote/reading.h"
#include "lib/remote/url.h"
#include "lib/sqlite/database.h"

namespace flr::client {
namespace {

// Null if it is absent or damaged.
std::unique_ptr<Index> try_to_open(const LocalPath& control) {
  if (path_exists(control / kDamageMark) || !path_exists(control / kIndexFile)) {
    return nullptr;
  }
  try {
    auto index = std::make_unique<Index>(control / kIndexFile, sqlite::Database::Access::kWrite);
    return index->setting("url") && !index->positions.get().branch.empty() ? std::move(index)
                                                                           : nullptr;
  } catch (const Error& error) {
    if (error.code() != Code::kCorrupt) {
      throw;
    }
    return nullptr;
  }
}

// Of the later revisions, only the copy's own commits have reached its files. Where a file does not
// plainly have such a version, the older base is the safe one: an update then merges the two.
bool has_version(Disk& disk, const Change& change) {
  const std::optional<DiskFile> file = disk.examine(change.path);
  if (!file || !change.after) {
    return !file && !change.after;
  }
  return file->is_storable() && file->stamp.size == change.after->size &&
         file->stamp.size <= kMaxTextBytes &&
         entry_for(file->mode, disk.read(change.path, file->mode)) == change.after;
}

void add_own_commits_of_format1(const Server& server, Disk& disk, const Position& at,
                                Index& index) {
  for (const Change& change :
       remote::compare_all(server.session(), at.revision, at.shown(), at.view.folders(true))) {
    if (at.view.contains(change.path) && has_version(disk, change)) {
      Tracked row = Tracked::clean(change.after);
      row.mark_ahead(at.committed);
      index.put(change.path, row);
    }
  }
}

void add_rows_of_revision(const Server& server, const Position& at, Index& index) {
  for (const auto& [path, entry] : files_in_view(server, at.revision, at.view)) {
    index.put(path, Tracked::clean(entry));
  }
  KeptFolders folders;
  for (const std::string& path : folders_in_view(server, at.revision, at.view)) {
    folders[path] = {true, true};
  }
  index.folders.replace(folders);
  const api::Resolve request{.rev = std::to_string(at.revision), .lineage_known = 0};
  index.lineage.extend(server.call(request).lineage.value_or(api::Lineage()));
}

void fill_index(const Context& context, const Origin& origin, IfHistoryLost if_history_lost,
                Index& index) {
  const remote::Url url = remote::Url::parse(origin.url);
  const Position& at = origin.position;
  const Server server(url, context.observer);
  if (if_history_lost == IfHistoryLost::kRefuse) {
    shake_hands(server, url, origin.uuid, at);
  }
  record_sight(index, server.call(api::Open{}).sight);
  const auto has = [&](std::uint64_t number, const Id& id) {
    return server.call(api::Open{.known = number}).known_id == id;
  };
  if (has(at.revision, at.id)) {
    add_rows_of_revision(server, at, index);
  }
  if (origin.marks) {
    for (const FileState& file : *origin.marks) {
      index.put(file.path, file.row);
    }
  } else if (at.committed != 0 && has(at.committed, at.committed_id)) {
    Disk disk(context.root);
    add_own_commits_of_format1(server, disk, at, index);
  }
}

// The undo log's copies and the stage may hold work that exists nowhere else.
LocalPath set_old_state_aside(const LocalPath& control) {
  LocalPath rescued =
      control / fmt::format("rescued-{}-{}", iso_date(now_seconds()), to_hex(random_bytes(3)));
  make_folders(rescued);
  for (const char* name : {"undo", "stage", "index.db-journal", "index.db"}) {
    if (path_exists(control / name)) {
      rename_path(control / name, rescued / name);
    }
  }
  return rescued;
}

void mark_index_damaged(const LocalPath& root) {
  File::open(root / kControlFolder / kDamageMark, Open::kWrite);
}

}  // namespace

void rebuild_index(const Context& context, IfHistoryLost if_history_lost) {
  const LocalPath& root = context.root;
  const LocalPath control = root / kControlFolder;
  std::optional<Origin> origin = Origin::read(root);
  if (!origin) {
    throw Error(
        Code::kCorrupt, "this working copy's index cannot be rebuilt",
        ".flr/origin, which says where it stands, is damaged",
        "your files are unchanged; check out into another folder, and copy your edits over");
  }
  // Without its marks, a merge would be recorded without the files that it added.
  const bool ends_merge = !origin->marks && origin->position.merging != 0;
  if (ends_merge) {
    origin->position.end_merge();
  }

  LocalPath staged;
  try {
    staged = stage_index(
        root, *origin, [&](Index& index) { fill_index(context, *origin, if_history_lost, index); });
  } catch (const Error& error) {
    throw error.within("this working copy's index cannot be rebuilt yet; nothing was changed");
  }
  const LocalPath rescued = set_old_state_aside(control);
  rename_path(staged, control / kIndexFile);
  remove_file(control / kDamageMark);
  sync_folder(control);
  context.observer.warn(
      fmt::format(
          "the index was rebuilt, and your files are unchanged{}. The old index and undo copies "
          "are in .flr/{}",
          origin->position.merging != 0 ? "" : ", but adds and removals are no longer marked",
          base_name(rescued.string())),
      {Reason::kIndexRebuilt});
  if (ends_merge) {
    context.observer.warn("the next commit will not record the merge", {Reason::kMergeForgotten});
  }
}

bool has_usable_index(const LocalPath& root) {
  return try_to_open(root / kControlFolder) != nullptr;
}

std::unique_ptr<Index> open_index(const Context& context, IfHistoryLost if_history_lost) {
  const LocalPath& root = context.root;
  const LocalPath control = root / kControlFolder;
  std::unique_ptr<Index> index = try_to_open(control);
  if (!index) {
    rebuild_index(context, if_history_lost);
    index = std::make_unique<Index>(control / kIndexFile, sqlite::Database::Access::kWrite);
  }
  index->database().when_damaged("your files are unchanged; try again, which rebuilds the index",
                                 [root] { mark_index_damaged(root); });
  return index;
}

}  // namespace flr::client
