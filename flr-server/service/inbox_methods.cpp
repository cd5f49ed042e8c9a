// Reading a user's inbox.
#include <algorithm>

#include "flr-server/reviews/review_state.h"
#include "flr-server/service/review_support.h"
#include "flr-server/service/service.h"
#include "flr-server/store/visible.h"

namespace flr::server {
namespace {

bool waits_for(const api::Review& review, const std::string& user) {
  return std::ranges::none_of(review.verdicts, [&](const api::Verdict& verdict) {
    return verdict.user == user && verdict.revision == review.head && verdict.base == review.base;
  });
}

api::ReadInbox::Reply read_inbox(const Caller& caller, api::ReadInbox& call) {
  constexpr std::size_t kMaxWaiting = 200;
  if (!caller.user) {
    caller.require_login();
  }
  return caller.collection().read([&](Store& store) {
    api::ReadInbox::Reply reply{.items = store.inbox.items_of(caller.name(), call.all)};
    std::erase_if(reply.items,
                  [&](const api::InboxItem& item) { return !is_visible(store, item); });
    for (const std::uint64_t number : visible_reviews(store, store.reviews.asking(caller.name()))) {
      api::Review review = judged_review(store, people_of(caller), number);
      if (waits_for(review, caller.name()) && reply.waiting.size() < kMaxWaiting) {
        reply.waiting.push_back(std::move(review));
      }
    }
    return reply;
  });
}

api::Done mark_read(const Caller& caller, api::MarkRead& call) {
  caller.require_login();
  caller.collection().write(
      [&](Store& store) { store.inbox.mark_read(caller.name(), call.up_to); });
  return {};
}

}  // namespace

void add_inbox_methods(Service& service) {
  service.add(read_inbox);
  service.add(mark_read);
}

}  // namespace flr::server
