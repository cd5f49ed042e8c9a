// Reading and judging reviews.
#include <algorithm>

#include "flr-server/reviews/comment_summary.h"
#include "flr-server/reviews/conflicts.h"
#include "flr-server/reviews/review_state.h"
#include "flr-server/service/limits.h"
#include "flr-server/service/review_support.h"
#include "flr-server/service/service.h"
#include "flr-server/store/review_ends.h"
#include "flr-server/store/visible.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

api::ListReviews::Reply list_reviews(const Caller& caller, api::ListReviews& call) {
  constexpr std::uint64_t kMaxPerPage = 100;
  return caller.collection().read([&](Store& store) {
    const auto numbers =
        visible_reviews(store, call.all ? store.reviews.all(call.source)
                                        : store.reviews.unfinished(call.source, ""));
    api::ListReviews::Reply reply{.total = numbers.size()};
    for (const std::uint64_t number : page_of(
             numbers, call.offset, std::min<std::uint64_t>(page_limit(call.limit), kMaxPerPage))) {
      reply.items.push_back(judged_review(store, people_of(caller), number));
    }
    return reply;
  });
}

void add_conflicts(const Caller& caller, const remote::Session& session,
                   api::GetReview::Reply& reply) {
  const api::Review& review = reply.review;
  const auto [target, source] = caller.collection().read([&](Store& store) {
    return std::pair(store.history.revision(store.refs.head(review.target)),
                     store.history.revision(review.head));
  });
  if (target.number != review.base) {
    reply.conflicts = conflicts_between(session, caller.sight_key(), target, source);
  }
}

api::GetReview::Reply get_review(const Caller& caller, const remote::Session& session,
                                 api::GetReview& call) {
  api::GetReview::Reply reply;
  std::optional<std::uint64_t> policy;
  caller.collection().read([&](Store& store) {
    reply.review = judged_review(store, people_of(caller), call.number);
    reply.obstacles = obstacles_of(store, people_of(caller), reply.review);
    const auto [seen, previous, shown] = store.reviews.looks(call.number, caller.name());
    reply.last_look = seen == reply.review.head ? previous : seen;
    reply.may_judge = caller.may_act_as_user() && caller.name() != reply.review.author &&
                      people_of(caller).is_member(caller.name());
    policy = enforced_policy(store, reply.review);
  });
  try {
    add_policy_obstacle(caller, reply.review, policy, reply.obstacles);
  } catch (const Error& error) {
    reply.obstacles.push_back("its comments have not been checked: " + error.summary());
  }
  try {
    if (!reply.review.has_ended()) {
      add_conflicts(caller, session, reply);
    }
  } catch (const Error& error) {
    reply.obstacles.push_back("it could not be checked for conflicts: " + error.summary());
  }
  return reply;
}

api::ReviewComments::Reply list_review_comments(const Caller& caller, api::ReviewComments& call) {
  std::uint64_t policy = 0;
  const api::Review review = caller.collection().read([&](Store& store) {
    api::Review found = review_as_of_now(store, call.number);
    policy = found.has_ended() ? found.base : store.refs.head(found.target);
    return found;
  });
  return summarize_comments(caller.collection(), caller.comments(), review, policy);
}

api::Done mark_seen(const Caller& caller, api::MarkSeen& call) {
  if (!caller.may_act_as_user() || caller.frozen() != api::Frozen::kNo) {
    return {};
  }
  // A look that changes nothing must not cost a write.
  const std::string user = caller.name();
  const bool is_news = caller.collection().read([&](Store& store) {
    const Reviews::Looks looks = store.reviews.looks(call.number, user);
    const bool is_new_head =
        looks.shown != call.revision || (call.saw_changes && looks.seen != call.revision);
    // If the branch has moved meanwhile, this look is still the one that an approval must match.
    return store.history.ancestry(review_as_of_now(store, call.number).head)
               .contains(call.revision) &&
           (is_new_head ||
            (call.saw_discussions && store.inbox.has_unread_of_review(user, call.number)));
  });
  if (is_news) {
    caller.collection().write([&](Store& store) {
      store.reviews.add_look(call.number, user, call.revision, call.saw_changes);
      if (call.saw_discussions) {
        store.inbox.mark_review_read(user, call.number);
      }
    });
  }
  return {};
}

void announce_verdict(Store& store, const People& people, const api::Review& review,
                      const api::Verdict& verdict) {
  using enum api::VerdictKind;
  static const std::map<api::VerdictKind, std::pair<api::EventKind, api::InboxKind>> kinds = {
      {kApproval, {api::EventKind::kReviewApproved, api::InboxKind::kApproved}},
      {kPlanApproval, {api::EventKind::kPlanApproved, api::InboxKind::kPlanApproved}},
      {kObjection, {api::EventKind::kReviewObjected, api::InboxKind::kObjected}}};
  const auto [event_kind, inbox_kind] = kinds.at(verdict.kind);
  add_review_event(store, event_kind, review, verdict.user, review.head);
  api::InboxItem item{.kind = inbox_kind,
                      .actor = verdict.user,
                      .review = review.number,
                      .text = verdict.text.empty() ? review.title : verdict.text};
  store.inbox.add(review.author, item);
  item.kind = api::InboxKind::kMention;
  for (const std::string& name : people.mentioned_in(verdict.text)) {
    if (name != review.author) {
      store.inbox.add(name, item);
    }
  }
}

api::Review give_verdict(const Caller& caller, api::GiveVerdict& call) {
  using enum api::VerdictKind;
  caller.require_login();
  check_review_text(call.text, "verdict");
  const People people = people_of(caller);
  const std::string user = caller.name();
  if (!people.is_member(user)) {
    throw Error(Code::kForbidden, "only someone with a role here can approve or object", "",
                "say it in a discussion, or ask an admin for a role");
  }
  api::Review judged = caller.collection().write([&](Store& store) {
    const api::Review review = review_as_of_now(store, call.number);
    require_unfinished(review);
    if (review.author == user) {
      throw Error(Code::kForbidden, "you cannot judge your own review", "", "ask a colleague");
    }
    if (call.kind == kObjection) {
      store.reviews.remove_verdict(call.number, user, kApproval);
    } else {
      const std::uint64_t shown = store.reviews.looks(call.number, user).shown;
      require_head(review, call.revision != 0 ? call.revision : shown);
      store.reviews.add_look(call.number, user, review.head, call.kind == kApproval);
    }
    if (call.kind == kApproval) {
      store.reviews.remove_verdict(call.number, user, kObjection);
    }
    const api::Verdict verdict{user,        call.kind,     review.head,
                               review.base, now_seconds(), std::string(trim(call.text))};
    store.reviews.put_verdict(call.number, verdict);
    announce_verdict(store, people, review, verdict);
    return judged_review(store, people, call.number);
  });
  caller.notify_of_events();
  return judged;
}

}  // namespace

void add_review_methods(Service& service) {
  service.add(list_reviews);
  service.add(get_review);
  service.add(list_review_comments);
  service.add(mark_seen);
  service.add(give_verdict);
}

}  // namespace flr::server
