#include "flr-client/operations/diff.h"

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/changes.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/error.h"
#include "lib/content/entry.h"

namespace flr::client::operations {
namespace {

void hand_over_diffs(WorkingCopy& copy, Changes changes, const DiffOptions& options,
                     const TakeDiff& take) {
  if (!options.names_suffice || options.part != comments::Part::kAll) {
    for_each_diff(copy, std::move(changes), options.part, take);
    return;
  }
  for (Change& change : changes.list) {
    take({.change = std::move(change)});
  }
}

}  // namespace

void diff(const Context& context, const DiffRequest& request, const TakeDiff& take) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  Changes changes = find_changes(copy, request.range, copy.checked_paths(request.paths));
  copy.unlock();
  hand_over_diffs(copy, std::move(changes), request.options, take);
}

void show(const Context& context, const ShowRequest& request,
          const std::function<void(const api::Revision&)>& take_revision, const TakeDiff& take) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const std::string own = std::to_string(copy.position().shown());
  const Server& server = copy.server();
  copy.unlock();

  const api::Revision revision = server.call(api::Resolve{request.rev.value_or(own)}).revision;
  if (revision.number == 0) {
    throw Error(Code::kNotFound, "there is no revision to show", "revision 0 is the empty start",
                "commit something first, or name another");
  }
  Changes changes = changes_in(server, revision);
  take_revision(revision);
  hand_over_diffs(copy, std::move(changes), request.options, take);
}

}  // namespace flr::client::operations
