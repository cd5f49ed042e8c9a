#include "flr-server/service/review_support.h"

#include <fmt/format.h>

#include <algorithm>

#include "flr-server/reviews/comment_summary.h"
#include "lib/base/text.h"

namespace flr::server {

void check_review_text(std::string_view text, std::string_view what) {
  if (text.size() > api::kMaxPostBytes) {
    throw Error(Code::kTooLarge,
                fmt::format("a {} holds at most {} bytes", what, api::kMaxPostBytes), "",
                "shorten it");
  }
}

std::optional<std::uint64_t> enforced_policy(Store& store, const api::Review& review) {
  const std::optional<api::Protection> protection = store.protections.find(review.target);
  const bool is_enforced = protection && protection->comments && !review.has_ended();
  return is_enforced ? std::optional(store.refs.head(review.target)) : std::nullopt;
}

void add_policy_obstacle(const Caller& caller, const api::Review& review,
                         std::optional<std::uint64_t> policy, std::vector<std::string>& obstacles) {
  if (!policy) {
    return;
  }
  const auto summary = summarize_comments(caller.collection(), caller.comments(), review, *policy);
  const auto first = std::ranges::find_if(summary.remarks, &api::ReviewRemark::is_forbidden);
  if (first != summary.remarks.end()) {
    obstacles.push_back(printable(fmt::format(
        "the policy for comments forbids {}, starting at {}:{}, where it {}",
        count_of(summary.forbidden, "finding"), first->path, first->line, remark_phrase(*first))));
  }
}

}  // namespace flr::server
