#include "flr-client/operations/commit.h"

#include <fmt/core.h>

#include "flr-client/transfer/upload.h"
#include "flr-client/workcopy/bisection.h"
#include "flr-client/workcopy/changes.h"
#include "flr-client/workcopy/comment_review.h"
#include "flr-client/workcopy/identity.h"
#include "flr-client/workcopy/incoming.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/merge.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/pending_commit.h"
#include "flr-client/workcopy/selection.h"
#include "flr-client/workcopy/sight.h"
#include "flr-client/workcopy/team_rules.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/error.h"
#include "lib/base/observer.h"
#include "lib/base/text.h"
#include "lib/content/entry.h"
#include "lib/content/patch.h"
#include "lib/content/path.h"
#include "lib/content/rename_finder.h"
#include "lib/os/clock.h"
#include "lib/os/paths.h"

namespace flr::client::operations {
namespace {

// A merge is committed whole: what stayed behind would count as merged, and never come again.
Selection select_for_commit(WorkingCopy& copy, const CommitRequest& request) {
  require_no_conflicts(copy, "commit");
  if (Bisection::is_under_way(copy)) {
    throw Error(Code::kConflict, "cannot commit", "a bisection is under way",
                {Reason::kBisectUnderWay});
  }
  const std::vector<std::string> paths = copy.checked_paths(request.paths);
  const bool is_merge = copy.position().merging != 0;
  if (is_merge && !PathSet(paths).is_everything()) {
    throw Error(Code::kInvalid, "cannot commit only a part of a merge", "", "leave out the paths");
  }
  Selection selection = select_changes(copy, paths, request.all);
  if (is_merge && !selection.missing.empty()) {
    throw Error(Code::kNotFound, "cannot commit the merge",
                copy.quoted(selection.missing) + " is missing from the disk",
                {Reason::kMergeLacksFile, {selection.missing}});
  }
  return selection;
}

// A rename counts as one file.
std::size_t count_files(const Selection& selection) {
  std::vector<Change> changes;
  changes.reserve(selection.files.size());
  for (const FileState& file : selection.files) {
    changes.push_back(file.change());
  }
  return fold_renames(std::move(changes)).size();
}

// The server merges empty folders by itself, so a merge must also name those that it leaves alone.
std::vector<api::FolderChange> folders_to_send(WorkingCopy& copy, const Selection& selection) {
  std::vector<api::FolderChange> folders;
  for (const auto& [path, row] :
       copy.position().merging != 0 ? copy.index().folders.all() : KeptFolders()) {
    folders.push_back({path, row.present});
  }
  folders.insert(folders.end(), selection.folders.begin(), selection.folders.end());
  return folders;
}

// Asks the server before the upload, so that a file which it refuses is never sent.
void check_before_upload(WorkingCopy& copy, Selection& selection, api::Commit request) {
  std::vector<FileState*> unread;
  for (FileState& file : selection.files) {
    // The server cannot know the rules of the commit yet.
    if (base_name(file.path) == kAttributesFile || selection.files.size() > api::kPageItems) {
      return;
    }
    if (file.row.present && file.has_file() && !file.content) {
      unread.push_back(&file);
    }
  }
  hash_files(copy, unread);
  for (const FileState& file : selection.files) {
    if (file.working() != file.row.base) {
      request.changes.push_back(file.change());
    }
  }
  find_unchanged_renames(request.changes);
  request.key = api::new_key();
  request.only_check = true;
  if (!request.changes.empty() && request.merged == 0) {
    copy.server().call(std::move(request));
  }
}

// A compaction or a purge may drop content between its upload and the commit that needs it.
api::Committed send_selection(WorkingCopy& copy, Selection& selection, api::Commit request) {
  constexpr int kMaxTries = 3;
  for (int tries = 1;; ++tries) {
    try {
      upload_selection(copy, selection);
      request.changes = merge_outside_view(copy);
      return send_commit(copy, selection.files, request).value_or(api::Committed());
    } catch (const Error& error) {
      if (error.code() != Code::kNotFound || tries == kMaxTries) {
        throw;
      }
    }
  }
}

// The rules may be newer than the working copy knows. A refusal for line endings shows that.
api::Committed send_under_rules(WorkingCopy& copy, Selection& selection,
                                const CommitRequest& request, bool& has_rewritten,
                                api::Commit call) {
  for (bool are_rules_fresh = false;; are_rules_fresh = true) {
    const Attributes attributes = attributes_for(copy, selection);
    if (rewrite_endings(copy, selection, attributes)) {
      has_rewritten = true;
      selection = select_for_commit(copy, request);
    }
    if (may_be_refused(selection, attributes)) {
      check_before_upload(copy, selection, call);
    }
    try {
      call.folders = folders_to_send(copy, selection);
      return send_selection(copy, selection, call);
    } catch (const Error& error) {
      if (error.details().reason != Reason::kWrongLineEndings || are_rules_fresh) {
        throw;
      }
    }
    refresh_locks_and_rules(copy);
  }
}

api::Committed publish(WorkingCopy& copy, Selection& selection, const CommitRequest& request) {
  const Position position = copy.position();
  bool has_rewritten = false;
  try {
    return send_under_rules(copy, selection, request, has_rewritten,
                            {.branch = position.branch,
                             .message = request.message,
                             .zone = local_zone(),
                             .merged = position.merging,
                             .keep_locks = request.keep_locks,
                             .copy = Identity::of(copy.root()).id,
                             .base = position.revision,
                             .backs_out = position.backs_out,
                             .sight = recorded_sight(copy.index())});
  } catch (const Error& error) {
    const std::string files =
        has_rewritten ? "only line endings were changed" : "your files are unchanged";
    if (has_pending_commit(copy)) {
      throw Error(error.code(), "cannot tell whether the commit landed", error.summary(),
                  files + "; the next flr command that reaches the server finds out");
    }
    throw error.within(fmt::format("cannot commit to {}; nothing was committed and {}",
                                   quote(position.branch), files));
  }
}

// None of this is needed for the commit, and the next operation makes up for what is skipped.
void tidy_up(WorkingCopy& copy, const Selection& selection, bool kept_locks) {
  copy.trim_originals();
  try {
    note_committed(copy, selection.files, kept_locks);
  } catch (const Error& error) {
    copy.warn("the commit landed, but which files are read-only may be out of date: " +
              error.summary());
  }
}

}  // namespace

CommitPreview preview_commit(const Context& context, const CommitRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  Selection selection = select_for_commit(copy, request);
  drop_unchanged(copy, selection);
  const Position position = copy.position();
  if (selection.is_empty() && position.merging == 0) {
    throw nothing_selected(selection, "commit");
  }
  const auto remarks =
      review_if_quick(copy, changes_of(copy, selection.files, UntrackedFiles::kLeaveOut));
  return {.files = selection.files,
          .file_count = count_files(selection),
          .remarks = remarks.value_or(std::vector<Remark>()),
          .draft = position.draft,
          .message_file = copy.control(kMessageFile)};
}

void require_message(const CommitRequest& request) {
  if (trim(request.message).empty()) {
    throw Error(Code::kUsage, "the message is empty", "",
                "say in a few words what the change is for");
  }
}

CommitResult commit(const Context& context, const CommitRequest& request) {
  require_message(request);
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  Selection selection = select_for_commit(copy, request);
  const std::uint64_t parent = copy.position().shown();
  const api::Committed committed = publish(copy, selection, request);
  if (committed.revision == 0) {
    throw nothing_selected(selection, "commit");
  }
  remove_file(copy.control(kMessageFile));

  CommitResult result{committed, copy.position(), count_files(selection), selection.folders.size(),
                      selection.left_out};
  for (const std::string& warning : committed.warnings) {
    copy.warn(printable(warning));
  }
  try {
    Changes changes = changes_of(copy, selection.files, UntrackedFiles::kLeaveOut);
    changes.from = parent;
    result.remarks = review_if_quick(copy, std::move(changes));
    tidy_up(copy, selection, request.keep_locks);
  } catch (const Cancelled&) {
    // It is too late to stop the commit, and the caller must learn that.
  }
  return result;
}

}  // namespace flr::client::operations
