#include "flr-server/reviews/review_state.h"

#include <fmt/format.h>

#include <algorithm>

#include "flr-server/store/hidden_changes.h"
#include "flr-server/store/review_ends.h"
#include "flr-server/store/visible.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

// The users who sent the revisions that the review brings. To have the server merge an earlier
// review writes nothing, and does not count.
std::set<std::string> committers_of(Store& store, const api::Review& review) {
  const Ancestry shared = store.history.ancestry(review.base);
  std::set<std::string> users;
  std::set<std::uint64_t> seen;
  for (std::vector waiting = {review.head}; !waiting.empty();) {
    const std::uint64_t revision = waiting.back();
    waiting.pop_back();
    if (!shared.contains(revision) && seen.insert(revision).second) {
      if (!store.reviews.is_server_merge(revision) && store.history.is_visible(revision)) {
        users.insert(store.history.account(revision));
      }
      std::ranges::copy(store.history.parents(revision), std::back_inserter(waiting));
    }
  }
  return users;
}

std::string why_void(Store& store, const api::Verdict& verdict, const api::Review& review,
                     const People& people, const std::set<std::string>& committers) {
  if (!review.has_ended() && !people.is_member(verdict.user)) {
    return "they have no role here, or are disabled";
  }
  if (verdict.kind != api::VerdictKind::kApproval) {
    return "";
  }
  if (verdict.revision != review.head) {
    return "the branch has moved on";
  }
  // With another base, the same head makes another change. It may take back what was merged since.
  if (verdict.base != review.base) {
    return "a part of the branch has been merged since";
  }
  const auto sight = review.has_ended() ? nullptr : people.sight_of(verdict.user);
  if (sight && differ_in_hidden_files(store, *sight, review.base, review.head)) {
    return "they may not read all that it changes";
  }
  return committers.contains(verdict.user) ? "they have committed to the branch" : "";
}

// Only an approval of a head that has the revision can lift an objection to that revision.
bool is_lifted(Store& store, const api::Verdict& objection, const api::Review& review) {
  return std::ranges::any_of(review.verdicts, [&](const api::Verdict& verdict) {
    return verdict.user == objection.user && verdict.kind == api::VerdictKind::kApproval &&
           store.history.ancestry(verdict.revision).contains(objection.revision);
  });
}

// An objection stays with its revision, so that another review of the same work cannot shed it.
void add_inherited_objections(Store& store, const People& people, const api::Review& review,
                              std::vector<std::string>& obstacles) {
  const std::vector<std::uint64_t> others =
      visible_reviews(store, store.reviews.objected(review.target));
  if (others.empty()) {
    return;
  }
  const Ancestry brought = store.history.ancestry(review.head);
  const Ancestry shared = store.history.ancestry(review.base);
  for (const std::uint64_t number : others) {
    for (const api::Verdict& verdict : store.reviews.get(number).verdicts) {
      if (number != review.number && verdict.kind == api::VerdictKind::kObjection &&
          brought.contains(verdict.revision) && !shared.contains(verdict.revision) &&
          people.is_member(verdict.user) && !is_lifted(store, verdict, review)) {
        obstacles.push_back(fmt::format("{} objects in review {} to revision {}, which this brings",
                                        printable(verdict.user), number, verdict.revision));
      }
    }
  }
}

void add_protection_obstacles(Store& store, const api::Review& review,
                              const api::Protection& protection,
                              std::vector<std::string>& obstacles) {
  const std::uint64_t approvals =
      std::ranges::count_if(review.verdicts, [](const api::Verdict& verdict) {
        return verdict.kind == api::VerdictKind::kApproval && verdict.why_void.empty();
      });
  if (approvals < protection.approvals) {
    obstacles.push_back(fmt::format("it has {} of the {} that it needs", approvals,
                                    count_of(protection.approvals, "approval")));
  }
  for (const std::string& name : protection.checks) {
    const auto check = std::ranges::find(review.checks, name, &api::Check::name);
    if (check == review.checks.end()) {
      obstacles.push_back(fmt::format("the check {} has not been reported for revision {}",
                                      quote(name), review.head));
    } else if (check->state != api::CheckState::kPassed) {
      obstacles.push_back(
          fmt::format("the check {} {}", quote(name),
                      check->state == api::CheckState::kFailed ? "has failed" : "is pending"));
    }
  }
  // The change that is shown starts at only one of them, so the merge could bring more than that.
  if (store.history.merge_bases({store.refs.head(review.target)}, {review.head}).size() > 1) {
    obstacles.push_back(
        fmt::format("its branches have several merge bases, so {} must be merged into {} first",
                    quote(review.target), quote(review.source)));
  }
}

}  // namespace

api::Review judged_review(Store& store, const People& people, std::uint64_t number) {
  api::Review review = review_as_of_now(store, number);
  const auto committers =
      review.verdicts.empty() ? std::set<std::string>() : committers_of(store, review);
  for (api::Verdict& verdict : review.verdicts) {
    verdict.why_void = why_void(store, verdict, review, people, committers);
  }
  return review;
}

std::vector<std::string> obstacles_of(Store& store, const People& people,
                                      const api::Review& review) {
  std::vector<std::string> obstacles;
  if (review.has_ended()) {
    return obstacles;
  }
  if (review.state == api::ReviewState::kDraft) {
    obstacles.emplace_back("it is a draft");
  }
  for (const api::Verdict& verdict : review.verdicts) {
    if (verdict.kind == api::VerdictKind::kObjection && verdict.why_void.empty()) {
      obstacles.push_back(printable(verdict.user) + " objects");
    }
  }
  add_inherited_objections(store, people, review, obstacles);
  if (const auto protection = store.protections.find(review.target)) {
    add_protection_obstacles(store, review, *protection, obstacles);
  }
  return obstacles;
}

void require_unfinished(const api::Review& review) {
  if (review.state == api::ReviewState::kMerged) {
    throw Error(
        Code::kConflict,
        fmt::format("review {} is merged already, as revision {}", review.number, review.merged),
        "", "open a new review for further changes");
  }
  if (review.state == api::ReviewState::kClosed) {
    throw Error(Code::kConflict, fmt::format("review {} is closed", review.number), "",
                "reopen it first");
  }
}

void require_head(const api::Review& review, std::uint64_t revision) {
  if (revision != 0 && revision != review.head) {
    throw Error(Code::kOutOfDate,
                fmt::format("review {} is now at revision {}, not {}", review.number, review.head,
                            revision),
                "", {Reason::kReviewMovedOn, {}, {std::to_string(review.number)}});
  }
}

}  // namespace flr::server
