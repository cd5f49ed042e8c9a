#include "flr-client/operations/checkout.h"

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/empty_folders.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/revisions.h"
#include "flr-client/workcopy/sight.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/update.h"
#include "flr-client/workcopy/view.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/history_calls.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/os/paths.h"
#include "lib/remote/reading.h"

namespace flr::client::operations {
namespace {

// A checkout that was cut off before it had placed any file.
bool is_unfinished(const Context& context, const remote::Url& url) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  return copy.url().text() == url.text() && copy.position().shown() == 0 &&
         !copy.index().has_rows("");
}

void check_target(const Context& context, const remote::Url& url, bool adopts) {
  const LocalPath& folder = context.root;
  if (!path_exists(folder)) {
    return;
  }
  const std::string failure = "cannot check out into " + quote(folder.string());
  if (!is_folder(folder)) {
    throw Error(Code::kExists, failure, "it is a file", "name another folder");
  }
  if (client::is_working_copy(folder) && !is_unfinished(context, url)) {
    throw Error(Code::kExists, failure, "it already is a working copy",
                {Reason::kWorkingCopyExists});
  }
  for (const std::string& name : names_in(folder)) {
    if (!adopts && name != kControlFolder) {
      throw Error(Code::kExists, failure, "it is not empty", {Reason::kFolderNotEmpty});
    }
  }
}

CheckoutResult fetch_files(WorkingCopy& copy, const Server& server,
                           const api::Resolve::Reply& target) {
  refresh_locks_and_rules(copy);
  record_sight(copy.index(), copy.handshake().sight);
  CheckoutResult result{target.branch, target.revision.number};
  Plan plan(copy);
  for (const auto& [path, entry] : files_in_view(server, result.revision, copy.position().view)) {
    plan.set_file(path, entry);
    plan.set_row(path, Tracked::clean(entry));
    ++result.files;
    result.bytes += entry.size;
  }
  for (const std::string& path : folders_in_view(server, result.revision, copy.position().view)) {
    plan.folders().rows[path] = {true, true};
  }
  plan.set_lineage(target.lineage.value_or(api::Lineage()));
  plan.apply(position_at(copy, target));
  copy.originals().note_filled();
  return result;
}

}  // namespace

CheckoutResult checkout(const Context& context, const CheckoutRequest& request) {
  check_target(context, request.url, request.adopt);

  // Ask everything that can be refused before anything is made.
  const Server server(request.url, context.observer);
  const std::string uuid = server.call(api::Open{}).uuid;
  const auto target = server.call(api::Resolve{
      .rev = request.rev, .lineage_known = 0, .time = revision_request({}, request.rev).time});
  std::vector<std::string> only = request.only;
  for (std::string& folder : only) {
    folder = remote::spelling_at(server.session(), target.revision.number, folder);
    if (target.revision.number != 0) {
      remote::require_path(server.session(), target.revision.number, folder);
    }
  }

  // A working copy starts at revision 0, so whatever happens now, an update can go on from there.
  WorkingCopy::create(context.root, request.url, uuid,
                      {.branch = target.branch, .view = request.view.value_or(View::only(only))});
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  try {
    return fetch_files(copy, server, target);
  } catch (const Error& error) {
    throw Error(error.code(), "cannot finish the checkout", error.summary(),
                {Reason::kCheckoutUnfinished,
                 {},
                 {std::to_string(target.revision.number), context.root.string()}});
  }
}

}  // namespace flr::client::operations
