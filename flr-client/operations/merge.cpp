#include "flr-client/operations/merge.h"

#include <fmt/core.h>

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/incoming.h"
#include "flr-client/workcopy/index.h"
#include "flr-client/workcopy/merge.h"
#include "flr-client/workcopy/revisions.h"
#include "flr-client/workcopy/sight.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/undo.h"
#include "flr-client/workcopy/undo_entry.h"
#include "flr-client/workcopy/undo_log.h"
#include "flr-client/workcopy/update.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/branch_calls.h"
#include "lib/api/history_calls.h"
#include "lib/api/merge_calls.h"
#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::client::operations {
namespace {

// A merge never brings the same work twice. So it leaves out what my side has backed out, and
// removes from my side what theirs has.
std::vector<api::Backout> warn_of_backouts(WorkingCopy& copy, std::uint64_t mine,
                                           std::uint64_t theirs) {
  std::vector<api::Backout> backouts = copy.server().call(api::Backouts{mine, theirs}).backouts;
  for (const auto& [revision, undone] : backouts) {
    copy.warn(fmt::format(
                  "revision {} backed out revision {}, and a merge does not bring that work again.",
                  revision.number, undone),
              {Reason::kMergeSkipsBackedOut, {}, {std::to_string(revision.number)}});
  }
  for (const api::Backout& backout : copy.server().call(api::Backouts{theirs, mine}).backouts) {
    const auto& [revision, undone] = backout;
    copy.warn(
        fmt::format(
            "their revision {} backed out revision {}, so this merge removes that work here too.",
            revision.number, undone),
        {Reason::kMergeBringsBackout, {}, {std::to_string(revision.number)}});
    backouts.push_back(backout);
  }
  return backouts;
}

}  // namespace

MergeResult merge(const Context& context, const MergeRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  require_no_merge(copy, "merge");
  require_no_conflicts(copy, "merge");
  follow_sight(copy);
  const Position position = copy.position();
  const Server& server = copy.server();

  const api::Revision revision = find_revision(copy, request.rev);
  const std::uint64_t theirs = revision.number;
  if (!is_wholly_at(copy, server.call(api::Resolve::head_of(position.branch)).revision.number)) {
    throw Error(Code::kOutOfDate, "cannot merge",
                "this working copy is not at the head of " + quote(position.branch),
                {Reason::kMergingFromOldRevision});
  }

  const auto bases = server.call(api::MergeBases{{position.revision}, {theirs}}).bases;
  const bool has_it_all = theirs == 0 || bases == std::vector{theirs};
  if (!has_it_all && !copy.handshake().sight.empty()) {
    try {
      server.call(api::CheckHiddenMerge{position.branch, theirs});
    } catch (const Error& error) {
      throw error.within("cannot merge " + quote(request.rev));
    }
  }
  MergeReport report = has_it_all ? MergeReport() : start_merge(copy, revision, request.rev);
  report.backouts = warn_of_backouts(copy, position.revision, theirs);
  return conclude_merge(copy, std::move(report));
}

AbortResult abort_merge(const Context& context) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  const Slot start = start_of_merge(copy);
  if (start == 0 && copy.position().merging != 0) {
    throw Error(Code::kInvalid, "cannot abort the merge",
                "what it overwrote is no longer known, since the index was rebuilt",
                {Reason::kCannotAbortMerge});
  }
  if (start == 0) {
    throw Error(Code::kInvalid, "there is no merge to abort", "", {Reason::kNoMergeToAbort});
  }

  // Settling a conflict can change files that the merge itself did not.
  std::vector<Slot> entries;
  for (const UndoEntry& entry : undo_entries(copy)) {
    if (entry.number == start || (entry.number > start && entry.command == "resolve")) {
      entries.insert(entries.begin(), entry.number);
    }
  }
  const std::vector<FileState> files = restore_entries(copy, entries, "merge --abort");
  return {copy.position(), paths_in(files)};
}

}  // namespace flr::client::operations
