#include "flr-client/operations/discussions.h"

#include "flr-client/workcopy/working_copy.h"
#include "lib/remote/waiting.h"

namespace flr::client::operations {

std::vector<api::Discussion> list_discussions(const Context& context,
                                              const DiscussionsRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const api::ListDiscussions call{request.rev ? copy.revision_or_own(request.rev) : 0,
                                  request.only_open};
  return remote::all_pages(copy.server().session(), call, context.observer).items;
}

api::Discussion start_discussion(const Context& context, const StartDiscussionRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  return copy.server().call(api::StartDiscussion{.revision = copy.revision_or_own(request.rev),
                                                 .path = copy.checked_path(request.path),
                                                 .line = request.line,
                                                 .text = request.text});
}

}  // namespace flr::client::operations
