// Opening a review, and editing, closing or reopening it.
#include <fmt/format.h>

#include <algorithm>

#include "flr-server/reviews/review_state.h"
#include "flr-server/service/review_support.h"
#include "flr-server/service/service.h"
#include "flr-server/store/review_ends.h"
#include "flr-server/store/visible.h"
#include "lib/base/text.h"
#include "lib/content/tree_diff.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

// Replaces each group with those of its users who can review.
void expand_groups(api::Review& review, const People& people) {
  for (std::string& name : std::exchange(review.reviewers, {})) {
    auto group = people.group_named(name);
    if (!group) {
      review.reviewers.push_back(std::move(name));
      continue;
    }
    std::erase_if(*group, [&](const std::string& user) {
      return user == review.author || !people.is_member(user);
    });
    if (group->empty()) {
      throw Error(Code::kInvalid, fmt::format("nobody in {} can review this", quote(name)),
                  "the others in it have no role in the collection, or are disabled",
                  "name someone else");
    }
    std::ranges::move(*group, std::back_inserter(review.reviewers));
  }
}

// Someone who sees none of its changes would never hear of the review.
void check_reviewers_see_it(Store& store, const People& people, const api::Review& review,
                            const api::Review& old) {
  for (const std::string& name : review.reviewers) {
    const auto sight =
        std::ranges::count(old.reviewers, name) == 0 ? people.sight_of(name) : nullptr;
    if (!sight) {
      continue;
    }
    bool has_changes = false;
    bool sees_one = false;
    diff_trees(store.objects, store.history.tree(review.base), store.history.tree(review.head),
               PathSet(), "", [&](const Change& change) {
                 has_changes = true;
                 sees_one = sight->sees(change.path);
                 return !sees_one;
               });
    if (has_changes && !sees_one) {
      throw Error(Code::kInvalid, quote(name) + " cannot review this",
                  "all that it changes is hidden from them", "name someone else");
    }
  }
}

// Checks what a user has typed, and spells the reviewers as their accounts do.
void check_description_of(api::Review& review, const People& people, const api::Review& old) {
  constexpr std::size_t kMaxReviewers = 50;
  review.title = trim(review.title);
  review.description = trim(review.description);
  if (review.title.empty() || review.title.size() > api::kMaxTitleBytes ||
      first_line(review.title) != review.title) {
    throw Error(Code::kInvalid,
                fmt::format("a review's title is one line of 1 to {} bytes", api::kMaxTitleBytes),
                "", "say more in its description");
  }
  check_review_text(review.description, "description");
  if (review.reviewers.size() <= kMaxReviewers) {
    expand_groups(review, people);
  }
  if (review.reviewers.size() > kMaxReviewers) {
    throw Error(Code::kTooLarge, fmt::format("a review names at most {} reviewers", kMaxReviewers),
                "", "name fewer; anyone with a role can review it");
  }
  for (std::string& name : review.reviewers) {
    name = std::ranges::count(old.reviewers, name) > 0 ? name : people.member_named(name);
    if (name == review.author) {
      throw Error(Code::kInvalid, quote(name) + " cannot review their own work", "",
                  "name someone else");
    }
  }
}

// For a review that is about to be opened, or opened again.
void check_branches_of(Store& store, const api::Review& review) {
  const std::uint64_t head = store.refs.head(review.source);
  const std::string failure =
      fmt::format("cannot review {} for {}", quote(review.source), quote(review.target));
  if (review.source == review.target) {
    throw Error(Code::kInvalid, failure, "a review needs a branch of its own",
                "commit the change to a new branch, and open the review from that");
  }
  const auto bases = store.history.merge_bases({store.refs.head(review.target)}, {head});
  const api::Review ends{.base = bases.empty() ? 0 : bases.front(), .head = head};
  if (ends.base == head || hides_whole_change(store, ends)) {
    throw Error(Code::kInvalid, failure, "it has nothing to merge",
                "commit to it first; a plan in comments is enough");
  }
  if (const auto others = store.reviews.unfinished(review.source, review.target); !others.empty()) {
    throw Error(Code::kExists, failure, fmt::format("review {} is about that already", others[0]),
                {Reason::kReviewExists, {}, {std::to_string(others[0])}});
  }
}

// Stores a review, and tells those for whom something in it is new. A draft is news to nobody.
api::Review store_and_announce(Store& store, const Caller& caller, const api::Review& changed,
                               const api::Review& old) {
  const People people = people_of(caller);
  api::Review review = judged_review(store, people, store.reviews.put(changed));
  check_reviewers_see_it(store, people, review, old);
  if (review.state != api::ReviewState::kOpen) {
    return review;
  }
  const bool was_open = old.state == api::ReviewState::kOpen;
  if (!was_open) {
    add_review_event(store, api::EventKind::kReviewOpened, review, caller.name(), review.head);
  }
  api::InboxItem item{.kind = api::InboxKind::kRequested,
                      .actor = caller.name(),
                      .review = review.number,
                      .text = review.title};
  std::set<std::string> told = people.mentioned_in(was_open ? old.description : "");
  for (const std::string& name : review.reviewers) {
    if (!was_open || std::ranges::count(old.reviewers, name) == 0) {
      store.inbox.add(name, item);
      told.insert(name);
    }
  }
  item.kind = api::InboxKind::kMention;
  for (const std::string& name : people.mentioned_in(review.description)) {
    if (!told.contains(name)) {
      store.inbox.add(name, item);
    }
  }
  return review;
}

api::Review open_review(const Caller& caller, api::OpenReview& call) {
  const api::Review none{.state = api::ReviewState::kDraft};
  api::Review review{.title = call.title,
                     .description = call.description,
                     .author = caller.name(),
                     .source = call.source,
                     .target = call.target,
                     .state = call.is_draft ? api::ReviewState::kDraft : api::ReviewState::kOpen,
                     .created = now_seconds(),
                     .reviewers = call.reviewers};
  check_description_of(review, people_of(caller), none);
  review = caller.collection().write([&](Store& store) {
    review.target = call.target.empty() ? store.settings.default_branch() : call.target;
    check_branches_of(store, review);
    return store_and_announce(store, caller, review, none);
  });
  caller.notify_of_events();
  return review;
}

api::Review apply_edit(Store& store, const Caller& caller, const api::EditReview& call) {
  const api::Review old = review_as_of_now(store, call.number);
  if (old.author != caller.name() && caller.role < api::Role::kWrite) {
    throw Error(Code::kForbidden,
                "only its author, or someone with the role 'write', can change a review", "",
                "ask them in a discussion");
  }
  api::Review review = old;
  review.title = call.title.value_or(old.title);
  review.description = call.description.value_or(old.description);
  review.reviewers = call.reviewers.value_or(old.reviewers);
  review.state = call.state.value_or(old.state);
  check_description_of(review, people_of(caller), old);
  const bool is_reopened = old.state == api::ReviewState::kClosed && !review.has_ended();
  if (!is_reopened) {
    require_unfinished(old);
  }
  if (review.state == api::ReviewState::kMerged) {
    throw Error(Code::kInvalid, "only a merge makes a review merged", "", "merge it instead");
  }
  if (review.state == api::ReviewState::kClosed) {
    end_review(store, review, caller.name());
    return judged_review(store, people_of(caller), call.number);
  }
  if (old.state == api::ReviewState::kClosed) {
    check_branches_of(store, review);
    review.ended_by.clear();
  }
  return store_and_announce(store, caller, review, old);
}

api::Review edit_review(const Caller& caller, api::EditReview& call) {
  api::Review review =
      caller.collection().write([&](Store& store) { return apply_edit(store, caller, call); });
  caller.notify_of_events();
  return review;
}

}  // namespace

void add_review_edit_methods(Service& service) {
  service.add(open_review);
  service.add(edit_review);
}

}  // namespace flr::server
