#include "flr-client/operations/shelves.h"

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/incoming.h"
#include "flr-client/workcopy/merge.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/selection.h"
#include "flr-client/workcopy/sight.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/api/call.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"
#include "lib/remote/sending.h"

namespace flr::client::operations {
namespace {

api::ShelfInfo send_shelf(WorkingCopy& copy, const ShelveRequest& request,
                          const Selection& selection) {
  const Position position = copy.position();
  api::Shelve call{
      .name = request.name,
      .replace = request.replace,
      .branch = position.branch,
      .revision = position.shown(),
      .message = request.message.value_or(position.draft.substr(0, api::kMaxShelfMessageBytes)),
      .key = api::new_key()};
  for (const FileState& file : selection.files) {
    call.changes.push_back(file.change());
  }
  call.staged = remote::stage_changes(copy.server().session(), call.key, call.changes);
  return copy.server().call(std::move(call));
}

// Takes out of the working copy exactly what the server now has.
void clear_shelved(WorkingCopy& copy, const Selection& selection) {
  Plan plan(copy);
  plan.read_files(selection.files);
  for (const FileState& shelved : selection.files) {
    const FileState& file = plan.before(shelved.path);
    plan.set_row(file.path, file.row.reverted());
    if (!file.content || file.content == shelved.working()) {
      plan.set_file(file.path, file.row.base);
    } else if (file.content != file.row.base) {
      copy.warn(copy.quoted(file.path) + " holds something that is not shelved, so it stays");
    }
  }
  Position position = copy.position();
  position.drop_draft();
  plan.apply(position);
}

api::ShelfInfo find_shelf(WorkingCopy& copy, const std::string& name) {
  for (api::ShelfInfo& shelf : copy.server().call(api::ListShelves{}).shelves) {
    if (name.empty() ? shelf.user == copy.handshake().user : shelf.name == name) {
      return std::move(shelf);
    }
  }
  throw Error(Code::kNotFound,
              name.empty() ? "you have no shelf" : "there is no shelf " + quote(name), "",
              {Reason::kUnshelvingNothing});
}

std::vector<Change> shelved_changes(const Server& server, const api::ShelfInfo& shelf) {
  std::vector<Change> changes;
  for (bool more = true; more;) {
    auto page =
        server.call(api::ReadShelf{shelf.number, changes.empty() ? "" : changes.back().path});
    more = page.more && !page.changes.empty();
    for (Change& change : page.changes) {
      check_path(change.path);
      changes.push_back(std::move(change));
    }
  }
  return changes;
}

}  // namespace

ShelveResult shelve(const Context& context, const ShelveRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  require_no_merge(copy, "shelve");
  require_no_conflicts(copy, "shelve");
  Selection selection = select_changes(copy, copy.checked_paths(request.paths), request.all);
  upload_selection(copy, selection);
  for (const api::FolderChange& folder : selection.folders) {
    copy.warn(
        fmt::format("a shelf holds only files, so the change of the empty folder {} stays here",
                    copy.quoted(folder.path)));
  }
  if (selection.files.empty()) {
    throw nothing_selected(selection, "shelve");
  }
  const api::ShelfInfo shelf = send_shelf(copy, request, selection);
  if (!request.keep) {
    clear_shelved(copy, selection);
  }
  return {shelf, selection.left_out};
}

UnshelveResult unshelve(const Context& context, const UnshelveRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kChange);
  require_no_merge(copy, "unshelve");
  require_no_conflicts(copy, "unshelve");
  follow_sight(copy);
  const api::ShelfInfo shelf = find_shelf(copy, request.name);
  MergeReport report = replay_changes(copy, {.command = "unshelve",
                                             .from = shelf.revision,
                                             .changes = shelved_changes(copy.server(), shelf),
                                             .label = shelf.name,
                                             .draft = shelf.message});
  return {conclude_merge(copy, std::move(report)), shelf};
}

}  // namespace flr::client::operations
