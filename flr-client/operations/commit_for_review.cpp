#include "flr-client/operations/commit_for_review.h"

#include <algorithm>

#include "flr-client/operations/calls.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/account_calls.h"
#include "lib/api/branch_calls.h"
#include "lib/base/text.h"
#include "lib/remote/reviews.h"

namespace flr::client::operations {
namespace {

// Where the commit goes, and what its review is for. Without a target, the working copy has stayed
// on its branch.
struct Route {
  std::string source;
  std::string target;
};

bool is_target_of_reviews(const Server& server, const std::string& branch) {
  const std::vector<api::Protection> protections = server.call(api::ListProtections{}).items;
  return std::ranges::count(protections, branch, &api::Protection::branch) > 0 ||
         branch == server.call(api::Resolve{}).branch;
}

// Both branches have the working copy's revision, so no file changes.
void put_on_branch(WorkingCopy& copy, const std::string& branch) {
  Position position = copy.position();
  position.branch = branch;
  copy.index().positions.set(position);
  save_origin(copy.root(), copy.index());
}

Route go_to_source(const Context& context, const std::string& message) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  const Position position = copy.position();
  const Server& server = copy.server();
  if (!is_target_of_reviews(server, position.branch)) {
    return {position.branch, ""};
  }
  if (position.shown() == 0) {
    throw Error(Code::kInvalid, "cannot open a review",
                "this working copy has no revision that a branch could start from",
                "update it, or make the first commit without a review");
  }
  const std::string source = remote::create_review_branch(
      server.session(), server.call(api::WhoAmI{}).user, message, position.shown());
  put_on_branch(copy, source);
  return {source, position.branch};
}

// Takes back go_to_source(), unless the commit has landed after all.
void return_to_target(const Context& context, const Route& route, std::uint64_t start) {
  try {
    WorkingCopy copy(context, WorkingCopy::Use::kChange);
    if (copy.position().branch == route.source && copy.position().shown() == start) {
      put_on_branch(copy, route.target);
      copy.server().call(api::DeleteRef{route.source});
    }
  } catch (const Error& error) {
    context.observer.warn(
        fmt::format("the new branch {} is left, and this working copy may be on it: {}",
                    quote(route.source), error.summary()));
  }
}

api::Review find_or_open_review(const Context& context, const Route& route,
                                const std::string& message) {
  const auto earlier = call_server(context, api::ListReviews{true, route.source}).items;
  if (const auto open = std::ranges::find(earlier, false, &api::Review::has_ended);
      open != earlier.end()) {
    return *open;
  }
  // More work on a branch is meant for the same target as before.
  const std::string target =
      route.target.empty() && !earlier.empty() ? earlier.front().target : route.target;
  return call_server(context, remote::review_request(route.source, target, message));
}

}  // namespace

CommitForReviewResult commit_for_review(const Context& context, const CommitRequest& request) {
  // No branch is made for a commit that is sure to be refused.
  require_message(request);
  preview_commit(context, request);

  const Route route = go_to_source(context, request.message);
  const std::uint64_t start = WorkingCopy(context, WorkingCopy::Use::kRead).position().shown();
  CommitForReviewResult result;
  try {
    result.commit = commit(context, request);
  } catch (const Error&) {
    if (!route.target.empty()) {
      return_to_target(context, route, start);
    }
    throw;
  }

  try {
    result.review = find_or_open_review(context, route, request.message);
  } catch (const Error& error) {
    throw error.within(
        fmt::format("revision {} was committed to {}, but its review is still to be opened",
                    result.commit.committed.revision, quote(route.source)));
  }
  return result;
}

}  // namespace flr::client::operations
