#include "flr-server/store/review_ends.h"

namespace flr::server {

api::Review review_with_ends(Store& store, std::uint64_t number) {
  api::Review review = store.reviews.get(number);
  if (!review.has_ended()) {
    review.head = store.refs.head(review.source);
    const auto bases = store.history.merge_bases({store.refs.head(review.target)}, {review.head});
    review.base = bases.empty() ? 0 : bases.front();
  }
  return review;
}

bool hides_whole_change(Store& store, const api::Review& review) {
  History& history = store.history;
  if (store.lens == nullptr || review.base == review.head ||
      history.tree(review.base) != history.tree(review.head)) {
    return false;
  }
  // Work that has been taken back leaves equal trees, but its revisions tell where it was.
  const std::uint64_t last_visible = history.stand_in(review.head);
  return history.stored_tree(review.base) != history.stored_tree(review.head) ||
         last_visible == 0 || history.ancestry(review.base).contains(last_visible);
}

api::Review review_as_of_now(Store& store, std::uint64_t number) {
  api::Review review = review_with_ends(store, number);
  if (hides_whole_change(store, review)) {
    throw no_such_review(number);
  }
  review.checks = store.checks.of(review.head);
  return review;
}

void add_review_event(Store& store, api::EventKind kind, const api::Review& review,
                      const std::string& user, std::uint64_t revision) {
  store.events.add({.kind = kind,
                    .user = user,
                    .branch = kind == api::EventKind::kReviewMerged ? review.target : review.source,
                    .revision = revision,
                    .text = review.title,
                    .review = review.number});
}

void end_review(Store& store, api::Review review, const std::string& user, std::uint64_t merged) {
  review.state = merged != 0 ? api::ReviewState::kMerged : api::ReviewState::kClosed;
  review.merged = merged;
  review.ended_by = user;
  store.reviews.put(review);
  if (merged == 0) {
    add_review_event(store, api::EventKind::kReviewClosed, review, user, review.head);
    return;
  }
  add_review_event(store, api::EventKind::kReviewMerged, review, user, merged);
  store.inbox.add(review.author, {.kind = api::InboxKind::kMerged,
                                  .actor = user,
                                  .review = review.number,
                                  .revision = merged,
                                  .text = review.title});
}

void end_merged_reviews(Store& store, const api::Commit& request, const std::string& user,
                        std::uint64_t revision) {
  if (request.merged == 0) {
    return;
  }
  const LensScope whole(store, nullptr);
  const Ancestry merged = store.history.ancestry(request.merged);
  for (const std::uint64_t number : store.reviews.unfinished("", request.branch)) {
    if (api::Review review = review_as_of_now(store, number);
        merged.contains(review.head) && review.base != review.head) {
      end_review(store, std::move(review), user, revision);
    }
  }
}

void delete_branch(Store& store, const std::string& branch, const std::string& user) {
  const LensScope whole(store, nullptr);
  for (const std::uint64_t number : store.reviews.unfinished_with(branch)) {
    end_review(store, review_as_of_now(store, number), user);
  }
  store.refs.remove(branch, RefKind::kBranch);
}

}  // namespace flr::server
