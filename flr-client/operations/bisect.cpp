#include "flr-client/operations/bisect.h"

#include <algorithm>

#include "flr-client/workcopy/bisection.h"
#include "flr-client/workcopy/incoming.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/merge.h"
#include "flr-client/workcopy/revisions.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/sight.h"
#include "flr-client/workcopy/update.h"

namespace flr::client::operations {
namespace {

void require_clean(WorkingCopy& copy) {
  for (const FileState& file : changed_files(copy, PathSet())) {
    if (file.status() != FileStatus::kUntracked) {
      throw Error(
          Code::kConflict, "cannot bisect",
          copy.quoted(file.path) + " has uncommitted changes, which would falsify the tests",
          {Reason::kBisectingWithChanges, {file.path}});
    }
  }
}

Bisection bisection_under_way(WorkingCopy& copy) {
  require_no_merge(copy, "bisect");
  require_no_conflicts(copy, "bisect");
  std::optional<Bisection> bisection = Bisection::load(copy);
  if (!bisection) {
    throw Error(Code::kInvalid, "no bisection is under way", "", {Reason::kNoBisect});
  }
  // After a restore from a backup, its numbers may mean other revisions.
  if (copy.server().call(api::Open{.known = bisection->bad.number}).known_id != bisection->bad.id) {
    Bisection::end(copy);
    throw Error(Code::kConflict, "the bisection has ended",
                "the server no longer has its revisions", {Reason::kNoBisect});
  }
  return std::move(*bisection);
}

api::Revision go_to_revision(WorkingCopy& copy, std::uint64_t number, const std::string& branch) {
  api::Resolve::Reply target = resolve_target(copy, {std::to_string(number)});
  target.branch = branch;
  if (is_wholly_at(copy, number) && copy.position().branch == branch) {
    return target.revision;
  }
  follow_sight(copy);
  Plan plan(copy, "bisect");
  const MergeReport report = plan_update(copy, plan, target);
  if (!report.conflicts.empty()) {
    throw Error(Code::kConflict, fmt::format("cannot go to revision {}", number),
                fmt::format("your uncommitted change to {} conflicts with it",
                            copy.quoted(report.conflicts.front())),
                {Reason::kBisectingWithChanges, report.conflicts});
  }
  plan.apply(position_at(copy, target));
  copy.trim_originals();
  return target.revision;
}

// A verdict that contradicts the earlier ones is refused before it is saved.
BisectResult go_on(WorkingCopy& copy, const Bisection& bisection) {
  const BisectChoice choice = choose_next(copy.server(), bisection);
  bisection.save(copy);
  BisectResult result{.suspects = choice.suspects};
  if (choice.next) {
    result.next = go_to_revision(copy, *choice.next, bisection.branch);
  } else if (choice.suspects.size() == 1) {
    result.first_bad = find_revision(copy, std::to_string(choice.suspects.front()));
  }
  return result;
}

}  // namespace

BisectResult start_bisect(const Context& context, const BisectStart& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  if (Bisection::is_under_way(copy)) {
    throw Error(Code::kConflict, "a bisection is under way already", "", {Reason::kBisectUnderWay});
  }
  require_no_merge(copy, "bisect");
  require_clean(copy);
  const Position at = copy.position();
  const api::Revision bad = find_revision(copy, request.bad.value_or(std::to_string(at.shown())));
  Bisection bisection{at.branch, at.shown(), {bad.number, bad.id}};
  for (const std::string& rev : request.good) {
    bisection.good.insert(find_revision(copy, rev).number);
  }
  return go_on(copy, bisection);
}

BisectResult judge_revision(const Context& context, Verdict verdict,
                            const std::optional<std::string>& rev) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  Bisection bisection = bisection_under_way(copy);
  const api::Revision revision =
      find_revision(copy, rev.value_or(std::to_string(copy.position().shown())));
  if (verdict == Verdict::kBad) {
    bisection.bad = {revision.number, revision.id};
  } else {
    (verdict == Verdict::kGood ? bisection.good : bisection.skipped).insert(revision.number);
  }
  return go_on(copy, bisection);
}

BisectResult resume_bisect(const Context& context) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  return go_on(copy, bisection_under_way(copy));
}

Position reset_bisect(const Context& context) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  const Bisection bisection = bisection_under_way(copy);
  go_to_revision(copy, bisection.revision, bisection.branch);
  Bisection::end(copy);
  refresh_locks_and_rules(copy);
  return copy.position();
}

}  // namespace flr::client::operations
