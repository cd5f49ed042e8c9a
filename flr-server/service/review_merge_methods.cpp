// Merging a review.
//
// The merge is worked out beside other writers. One transaction then checks that both branches are
// still where they were, checks the obstacles, the locks and the rules, and commits. If only the
// target has moved meanwhile, the merge is worked out again.
#include <fmt/format.h>

#include <ranges>

#include "flr-server/log.h"
#include "flr-server/reviews/conflicts.h"
#include "flr-server/reviews/review_state.h"
#include "flr-server/service/exposure.h"
#include "flr-server/service/review_support.h"
#include "flr-server/service/service.h"
#include "flr-server/store/commit.h"
#include "flr-server/store/hidden_changes.h"
#include "flr-server/store/review_ends.h"
#include "flr-server/store/rule_files.h"
#include "lib/api/merge_calls.h"
#include "lib/base/text.h"
#include "lib/merge/revision_merge.h"

namespace flr::server {
namespace {

// A lock that one of the caller's working copies holds may have an edit there, so it must block the
// merge as another user's would. No working copy has this id.
constexpr const char* kMergingCopy = "review";

// Thrown when the merge must be worked out again.
struct TargetChanged : std::exception {};

// What one try at the merge starts from.
struct MergeStart {
  api::Review review;
  std::uint64_t target_head = 0;
  std::optional<std::uint64_t> policy;
  std::vector<std::string> policy_obstacles;
};

std::string merge_failure(const api::Review& review) {
  return fmt::format("cannot merge review {}", review.number);
}

Details way_through_branch(const api::Review& review, std::vector<std::string> paths) {
  return {Reason::kReviewConflicts,
          std::move(paths),
          {std::to_string(review.number), review.source, review.target}};
}

void check_merge_request(const Caller& caller, const api::MergeReview& call) {
  constexpr std::size_t kMaxReasonBytes = 500;
  if (call.override_reason && caller.role != api::Role::kAdmin) {
    throw Error(Code::kForbidden, "only an admin of the collection can override", "",
                "ask one, or meet what the review still needs");
  }
  if (call.override_reason &&
      (trim(*call.override_reason).empty() || call.override_reason->size() > kMaxReasonBytes)) {
    throw Error(Code::kInvalid, "an override needs a reason of 1 to 500 bytes",
                "it goes into the audit log", "say why this cannot wait");
  }
}

void check_may_delete_branch(const Caller& caller, const api::Review& review) {
  if (caller.role < api::Role::kWrite && review.author != caller.name()) {
    throw Error(
        Code::kForbidden,
        "deleting the branch of another's review needs the role 'write' in the whole collection",
        "", "merge it without deleting its branch");
  }
}

// Returns the obstacles that an override passes over. Throws if there are any, and no override.
std::vector<std::string> check_obstacles(Store& store, const Caller& caller,
                                         const api::Review& review, const MergeStart& start,
                                         const api::MergeReview& call) {
  std::vector<std::string> obstacles = obstacles_of(store, people_of(caller), review);
  obstacles.insert(obstacles.end(), start.policy_obstacles.begin(), start.policy_obstacles.end());
  if (!obstacles.empty() && !call.override_reason) {
    throw Error(Code::kConflict, merge_failure(review),
                fmt::format("{}", fmt::join(obstacles, "; ")),
                {Reason::kReviewNotReady, {}, {std::to_string(review.number)}});
  }
  return obstacles;
}

// Deleting the branch would close the other reviews that it is a part of.
void check_branch_can_go(Store& store, const api::Review& review) {
  std::vector<std::uint64_t> others = store.reviews.unfinished_with(review.source);
  std::erase(others, review.number);
  std::string cause = others.empty() ? "" : fmt::format("review {} still needs it", others[0]);
  if (review.source == store.settings.default_branch()) {
    cause = "it is the default branch";
  }
  if (!cause.empty()) {
    throw Error(Code::kInvalid, "cannot delete the branch " + quote(review.source), cause,
                "merge it without deleting its branch");
  }
}

MergeStart begin_merge(const Caller& caller, const api::MergeReview& call) {
  MergeStart start;
  caller.collection().read([&](Store& store) {
    const api::Review& review = start.review = judged_review(store, people_of(caller), call.number);
    require_unfinished(review);
    require_head(review, call.revision);
    start.target_head = store.refs.head(review.target);
    start.policy = enforced_policy(store, review);
    if (review.base == review.head) {
      throw Error(Code::kConflict, merge_failure(review),
                  quote(review.target) + " has all of its revisions already", "close it");
    }
  });
  try {
    add_policy_obstacle(caller, start.review, start.policy, start.policy_obstacles);
  } catch (const Error& error) {
    // An index that is behind or broken must not stop an admin in an emergency.
    if (!call.override_reason) {
      throw;
    }
    start.policy_obstacles.push_back("its comments have not been checked: " + error.summary());
  }
  return start;
}

Error conflicts_of(const api::Review& review, const std::set<std::string>& conflicts) {
  std::vector<std::string> named;
  std::ranges::copy(conflicts | std::views::take(kMaxNamedConflicts), std::back_inserter(named));
  const std::size_t more = conflicts.size() - named.size();
  return {Code::kConflict, merge_failure(review),
          printable(fmt::format("it conflicts with '{}' in '{}'{}", review.target,
                                fmt::join(named, "', '"),
                                more == 0 ? "" : fmt::format(" and {} more", more))),
          way_through_branch(review, named)};
}

// Whether the target has had this content at this path, so that it is only being put back.
bool is_put_back(Store& store, std::uint64_t target_head, const Change& change) {
  const Ancestry ancestry = store.history.ancestry(target_head);
  for (const std::uint64_t revision : store.touched.up_to(change.path, target_head)) {
    const auto file = ancestry.contains(revision)
                          ? store.objects.lookup_file(store.history.tree(revision), change.path)
                          : std::nullopt;
    if (file && file->id == change.after->id) {
      return true;
    }
  }
  return false;
}

// An ordinary merge may bring what its branch's own rules allowed. A review may not.
void check_rules_of_target(Store& store, const MergeStart& start,
                           const std::vector<Change>& changes) {
  const Attributes attributes = settings_at(store, start.target_head).attributes;
  const Id tree = store.history.tree(start.target_head);
  for (const Change& change : changes) {
    if (!change.after) {
      continue;
    }
    const auto is_older_content = [&] {
      return store.objects.lookup_file(tree, change.old_path()).value_or(Entry()).id ==
                 change.after->id ||
             is_put_back(store, start.target_head, change);
    };
    const AttributeRule* forbidden = attributes.find_set(change.path, Attribute::kForbidden);
    const AttributeRule* largest = attributes.find_set(change.path, Attribute::kMaxSize);
    const AttributeRule* broken = nullptr;
    if (forbidden != nullptr &&
        !(attributes.has(change.old_path(), Attribute::kForbidden) &&
          store.objects.lookup_file(tree, change.old_path()) && is_older_content())) {
      broken = forbidden;
    } else if (largest != nullptr && change.after->size > largest->max_size &&
               !is_older_content()) {
      broken = largest;
    }
    if (broken != nullptr) {
      throw Error(Code::kInvalid, merge_failure(start.review),
                  fmt::format("{} breaks a rule of {}: {} says {}", quote(change.path),
                              quote(start.review.target), broken->place(), quote(broken->word)),
                  "take that file out of the review's branch, or have the rule changed first");
    }
  }
}

// A commit's own hints are for a working copy, which this merge does not have.
Error reworded_for_review(const Error& error, const api::Review& review) {
  switch (error.details().reason) {
    case Reason::kCommittingLockedFile:
    case Reason::kMergeDropsLockedChange:
    case Reason::kLockInOtherCopy:
      return {error.code(), merge_failure(review), error.summary(),
              "merge it once that file is committed or unlocked"};
    case Reason::kNeedsLock:
    case Reason::kNewerOnOtherBranch:
    case Reason::kFileAndFolder:
    case Reason::kWrongLineEndings:
    case Reason::kNameNotPortable:
      return {error.code(), merge_failure(review), error.summary(),
              way_through_branch(review, error.details().paths)};
    default:
      return error;
  }
}

// What a person who merged by hand would be told.
std::vector<std::string> merge_warnings(const remote::Session& session, const MergeStart& start,
                                        const RevisionMerge& merge) {
  std::vector<std::string> warnings;
  const std::uint64_t head = start.review.head;
  for (const auto& [revision, undone] :
       session.call(api::Backouts{start.target_head, head}).backouts) {
    warnings.push_back(fmt::format(
        "revision {} backed out revision {}, and a merge does not bring that work again",
        revision.number, undone));
  }
  for (const auto& [revision, undone] :
       session.call(api::Backouts{head, start.target_head}).backouts) {
    warnings.push_back(
        fmt::format("revision {} backed out revision {}, so this merge removes that work too",
                    revision.number, undone));
  }
  if (!merge.followed.empty()) {
    warnings.push_back(fmt::format("{} went along with a moved folder, starting with {}",
                                   count_of(merge.followed.size(), "new file"),
                                   quote(merge.followed.begin()->second)));
  }
  return warnings;
}

api::Commit commit_of(const api::Review& review, std::vector<Change> changes,
                      const std::string& zone) {
  const std::string body = review.description.empty() ? "" : "\n\n" + review.description;
  return {.key = api::new_key(),
          .branch = review.target,
          .message = fmt::format("Merge review {}: {}{}", review.number, review.title, body),
          .zone = zone,
          .changes = std::move(changes),
          .merged = review.head,
          .keep_locks = true,
          .copy = kMergingCopy};
}

api::MergeReview::Reply try_merge(const Caller& caller, const remote::Session& session,
                                  const api::MergeReview& call, const MergeStart& start) {
  const api::Review& review = start.review;
  LineMerger lines(remote::Contents(session), {start.target_head, review.head});
  RevisionMerge merge = merge_revisions(lines, start.target_head, review.head);
  if (!merge.conflicts.empty()) {
    throw conflicts_of(review, merge.conflicts);
  }
  // No approver has seen that a new file goes along with a moved folder.
  std::vector<Change> followed;
  for (const auto& [old_path, new_path] : merge.followed) {
    followed.push_back({.path = new_path, .from = old_path});
  }
  if (const auto exposure = exposure_by(caller, followed)) {
    throw Error(Code::kForbidden, merge_failure(review), *exposure,
                "ask an admin to hide the new place too, or to end the rule");
  }
  caller.collection().read([&](Store& store) {
    check_rules_of_target(store, start, merge.changes);
    check_obstacles(store, caller, review, start, call);
  });
  // The target's rules and its policy have been checked only on what the caller sees.
  const auto changes_hidden_files = [&](Store& store) {
    return differ_in_hidden_files(store, *caller.sight(), review.base, review.head);
  };
  if (caller.sight() != nullptr && caller.collection().unfiltered().read(changes_hidden_files)) {
    throw refused_over_hidden_files().within(merge_failure(review));
  }
  send_merged_text(lines, merge);
  api::MergeReview::Reply reply{.warnings = merge_warnings(session, start, merge)};

  const auto check = [&](Store& store) {
    const api::Review now = judged_review(store, people_of(caller), call.number);
    require_unfinished(now);
    require_head(now, review.head);
    if (store.refs.head(review.target) != start.target_head ||
        enforced_policy(store, now) != start.policy) {
      throw TargetChanged();
    }
    if (call.delete_branch) {
      check_may_delete_branch(caller, now);
      check_branch_can_go(store, now);
    }
    // The log is another file. Writing it first means that no override can land without its entry.
    if (const auto passed = check_obstacles(store, caller, now, start, call); !passed.empty()) {
      caller.audit(AuditEvent::kReviewOverridden,
                   fmt::format("review {} at revision {}, although {}: {}", review.number,
                               review.head, fmt::join(passed, "; "), *call.override_reason));
    }
  };
  const auto finish = [&](Store& store) {
    store.reviews.mark_merged_by_server(review.number);
    if (call.delete_branch) {
      delete_branch(store, review.source, caller.name());
    }
  };
  const ReviewHooks hooks{check, finish};
  try {
    api::Committed committed =
        publish_commit(caller.collection(), commit_of(review, std::move(merge.changes), call.zone),
                       caller.name(), caller.write_rules(), &hooks);
    std::ranges::move(committed.warnings, std::back_inserter(reply.warnings));
  } catch (const Error& error) {
    throw reworded_for_review(error, review);
  }
  return reply;
}

api::MergeReview::Reply merge_until_it_lands(const Caller& caller, const remote::Session& session,
                                             api::MergeReview call) {
  constexpr int kMaxTries = 20;
  for (int tries = 1; tries <= kMaxTries; ++tries) {
    const MergeStart start = begin_merge(caller, call);
    call.revision = start.review.head;
    try {
      return try_merge(caller, session, call, start);
    } catch (const TargetChanged&) {
      // The next try starts from the target's new head.
    }
  }
  throw Error(Code::kBusy, fmt::format("cannot merge review {}", call.number),
              "its target keeps moving", "try again in a moment");
}

api::MergeReview::Reply merge_review(const Caller& caller, const remote::Session& session,
                                     api::MergeReview& call) {
  check_merge_request(caller, call);
  api::MergeReview::Reply reply = merge_until_it_lands(caller, session, call);
  caller.comments().wake();
  caller.notify_of_events();
  const api::Review& review = reply.review = caller.collection().read(
      [&](Store& store) { return judged_review(store, people_of(caller), call.number); });
  log_event(LogEvent::kCommit, {{"user", caller.name()},
                                {"collection", caller.envelope.collection},
                                {"branch", review.target},
                                {"revision", std::to_string(review.merged)},
                                {"review", std::to_string(review.number)}});
  if (call.delete_branch) {
    caller.audit(AuditEvent::kBranchDeleted,
                 fmt::format("{} at revision {}", review.source, review.head));
  }
  return reply;
}

}  // namespace

void add_review_merge_methods(Service& service) {
  service.add(merge_review);
}

}  // namespace flr::server
