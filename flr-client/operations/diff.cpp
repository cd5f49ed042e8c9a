#include "flr-client/operations/diff.h"

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/changes.h"
#include "flr-client/workcopy/revisions.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/error.h"
#include "lib/content/entry.h"

namespace flr::client::operations {

void diff(const Context& context, const DiffRequest& request, const TakeDiff& take) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const std::vector<std::string> paths = copy.checked_paths(request.paths);
  Changes changes = find_changes(copy, request.range, paths);
  const std::vector<Change> folders = folders_of(copy, changes, paths);
  copy.unlock();
  for_each_diff(copy, std::move(changes), request.options, take);
  for_each_folder(folders, request.options, take);
}

void show(const Context& context, const ShowRequest& request,
          const std::function<void(const api::Revision&)>& take_revision, const TakeDiff& take) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  api::Revision revision =
      find_revision(copy, request.rev.value_or(std::to_string(copy.position().shown())));
  if (revision.last_visible) {
    copy.warn(fmt::format(
        "revision {} changes nothing that you have access to; this is the last one that does",
        revision.number));
    revision = find_revision(copy, std::to_string(*revision.last_visible));
  }
  const Server& server = copy.server();
  copy.unlock();

  if (revision.number == 0) {
    throw Error(Code::kNotFound, "there is no revision to show", "revision 0 is the empty start",
                "commit something first, or name another");
  }
  Changes changes = changes_in(server, revision);
  const std::vector<Change> folders = folders_of(copy, changes, {});
  take_revision(revision);
  for_each_diff(copy, std::move(changes), request.options, take);
  for_each_folder(folders, request.options, take);
}

}  // namespace flr::client::operations
