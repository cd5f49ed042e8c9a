#include "flr-client/workcopy/undo.h"

#include <map>

#include "flr-client/workcopy/merge.h"
#include "flr-client/workcopy/new_names.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/sight.h"
#include "flr-client/workcopy/undo_log.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/entry.h"

namespace flr::client {
namespace {

struct Restoration {
  Slot entry;
  Restores restores;
  Slot file_entry = 0;  // The oldest that has its file, if any does.
};

void restore_file(WorkingCopy& copy, Plan& plan, const std::string& path, Slot entry) {
  const Tracked row = copy.index().find(path, entry);
  const std::optional<Entry>& content = row.seen;
  // A name that was left out has no copy, since it only ever stands for content that the server
  // has.
  if (!content || row.left_out == LeftOut::kName) {
    plan.set_file(path, content);
    return;
  }
  const std::string source = kept_path(entry, path);
  const auto kept = copy.disk().examine(source);
  if (!kept || kept->stamp.size != content->size) {
    throw Error(Code::kCorrupt, "cannot bring back " + copy.quoted(path),
                "its copy is missing or cut short",
                "nothing was changed; the other copies are in " + quote(kept_path(entry, "")));
  }
  plan.set_copy(path, source, *content);
}

void restore_path(WorkingCopy& copy, Plan& plan, const std::string& path, const Restoration& how) {
  if (path.ends_with('/')) {
    plan.folders().rows[std::string(parent_path(path))].present =
        how.restores == Restores::kFolderPresent;
    return;
  }
  const Tracked now = plan.before(path).row;
  if (how.restores == Restores::kBase) {
    plan.set_row(path, now.reverted());
    plan.set_file(path, now.base);
    return;
  }

  // Work returns with the base that it was made on. Under another, a commit would silently take
  // back the changes that came in between. So a file that stays as it is keeps its base too.
  Tracked row = copy.index().find(path, how.entry);
  const bool was_deleted = row.base && !row.present;
  if (row.base == now.base) {
    row.take_base_of(now);
  } else if (how.file_entry == 0 && now.present && !was_deleted) {
    row.take_base_of(now);
    row.present = true;
  } else {
    row.ahead = true;
  }
  if (how.file_entry != 0) {
    restore_file(copy, plan, path, how.file_entry);
  }
  plan.set_row(path, std::move(row));
}

}  // namespace

// The server is asked only where that is likely to matter, since an undo must work without it.
std::vector<std::string> hidden_now(WorkingCopy& copy,
                                    const std::map<std::string, Restoration>& restored) {
  if (recorded_sight(copy.index()).empty() && copy.position().merging == 0) {
    return {};
  }
  std::vector<std::string> files;
  for (const auto& [path, how] : restored) {
    if (!path.ends_with('/')) {
      files.push_back(path);
    }
  }
  try {
    return copy.handshake().sight.empty() ? std::vector<std::string>() : hidden_among(copy, files);
  } catch (const Error& error) {
    if (error.code() == Code::kFailed || error.code() == Code::kNoSpace) {
      throw;
    }
    return {};
  }
}

// The server would not give its base, so the user's own work comes back as an untracked file.
void restore_hidden_path(WorkingCopy& copy, Plan& plan, const std::string& path,
                         const Restoration& how) {
  if (how.restores == Restores::kBase) {
    plan.set_file(path, std::nullopt);
  } else if (how.file_entry != 0) {
    restore_file(copy, plan, path, how.file_entry);
  }
  plan.set_row(path, {});
}

// Older work may take the place of a file that has been moved there since. Its move is then taken
// back, or a commit would delete it. Returns its old name, or nothing if that stays as it is.
std::string take_back_move_to(Plan& plan, const std::string& path,
                              const std::map<std::string, Restoration>& restored) {
  std::string source = path.ends_with('/') ? "" : plan.before(path).row.moved_from;
  const bool is_back =
      !source.empty() && !restored.contains(source) && plan.restore_moved_file(source);
  return is_back ? source : "";
}

std::vector<FileState> restore_entries(WorkingCopy& copy, const std::vector<Slot>& entries,
                                       const std::string& command) {
  // Older work would replace what the merge brought, and the commit would count that as merged.
  if (entries.front() < start_of_merge(copy)) {
    require_no_merge(copy, "undo what came before the merge");
  }

  std::map<std::string, Restoration> paths;
  for (const Slot entry : entries) {
    for (const auto& [path, restores] : undo_paths(copy.index(), entry)) {
      Restoration& how = paths.try_emplace(path, Restoration{entry, restores}).first->second;
      how.file_entry =
          how.file_entry == 0 && restores == Restores::kRowAndFile ? entry : how.file_entry;
    }
  }

  Position position = copy.position();
  Plan plan(copy, command, Plan::Untracked::kOverwrite);
  std::vector<FileState> files;
  const std::vector<std::string> hidden = hidden_now(copy, paths);
  for (const auto& [path, how] : paths) {
    require_in_view(copy, position.view, path, "cannot bring back");
    files.push_back({path});
    if (std::ranges::binary_search(hidden, path)) {
      restore_hidden_path(copy, plan, path, how);
      continue;
    }
    restore_path(copy, plan, path, how);
    const bool keeps_move =
        how.restores != Restores::kBase &&
        copy.index().find(path, how.entry).moved_from == copy.index().find(path).moved_from;
    if (const std::string source = keeps_move ? "" : take_back_move_to(plan, path, paths);
        !source.empty()) {
      files.push_back({source});
    }
  }

  // A merge can always be called off, but taken up again only on the revision that it was made on.
  const Position then = copy.index().positions.get(entries.front());
  if (!then.branch.empty() && (then.merging == 0 || then.id == position.id)) {
    position.merging = then.merging;
    position.merging_id = then.merging_id;
    position.draft = then.draft;
    position.backs_out = then.backs_out;
  }
  // Should the rights come back before the next update, that must fetch these files again.
  if (!hidden.empty()) {
    unsettle_sight(copy.index());
  }
  plan.apply(position);
  drop_undo_entries(copy, entries);
  return files;
}

}  // namespace flr::client
