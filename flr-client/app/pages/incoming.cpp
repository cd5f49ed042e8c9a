// What an update would bring, and the update.
#include <fmt/core.h>

#include <algorithm>

#include "flr-client/app/actions.h"
#include "flr-client/app/pages/comparison.h"
#include "flr-client/app/pages/pages.h"
#include "flr-client/app/pages/revision_rows.h"
#include "flr-client/operations/add.h"
#include "flr-client/operations/rejoin.h"
#include "flr-client/operations/update.h"
#include "lib/base/text.h"

namespace flr::client::app {
namespace {

// What needs the user's attention comes first.
std::vector<ChangeRow> rows_of_update(const operations::UpdateResult& preview) {
  std::vector<ChangeRow> rows;
  rows.reserve(preview.conflicts.size());
  for (const auto& [path, conflict] : preview.conflicts) {
    rows.push_back(
        {.path = path, .state = "modified", .obstacle = "will conflict with your change"});
  }
  for (const std::string& path : preview.report.merged) {
    rows.push_back({path, "merged with yours"});
  }
  std::ranges::transform(preview.report.taken, std::back_inserter(rows), row_of_change);
  for (const auto& [path, is_added] : preview.report.folders) {
    rows.push_back({path + '/', is_added ? "added" : "deleted"});
  }
  return rows;
}

// The user's new files whose names a teammate has used too. An update needs them tracked, and then
// makes each a conflict.
std::vector<std::string> colliding_files(const operations::Overview& overview) {
  std::vector<std::string> paths;
  for (const Change& change : overview.newer) {
    const operations::ChangedFile* own = overview.change_of(change.path);
    if (change.after && own != nullptr && own->status == FileStatus::kUntracked) {
      paths.push_back(change.path);
    }
  }
  return paths;
}

// Showing a page must add no file, so this stands in for the dry run that those would stop.
operations::UpdateResult rough_preview(const operations::Overview& overview) {
  operations::UpdateResult preview;
  preview.position.revision = overview.head;
  for (const Change& change : overview.newer) {
    preview.download_bytes += change.after.value_or(Entry()).size;
    if (overview.change_of(change.path) != nullptr) {
      preview.conflicts[change.path] = {};
    } else {
      preview.report.taken.push_back(change);
    }
  }
  return preview;
}

}  // namespace

Response incoming_page(Visit& visit) {
  using operations::VersionKind;
  const operations::Overview& overview = visit.overview();
  // The warning above the page says why.
  if (overview.server_failure) {
    return visit.page("incoming", "Incoming", {{"is_unknown", true}});
  }
  const operations::UpdateResult preview =
      colliding_files(overview).empty() ? operations::update(visit.context(), {.dry_run = true})
                                        : rough_preview(overview);
  Data data{{"is_behind", !preview.was_there}, {"download", human_bytes(preview.download_bytes)}};
  data.set("has_new_sight", overview.has_new_sight);
  if (!preview.was_there) {
    constexpr std::size_t kMaxRevisions = 5;
    const Position& at = overview.status.position;
    RevisionPage page = read_revisions(visit, {.without = at.revision}, kMaxRevisions);
    // The user may have committed from here on top of others' work.
    std::erase_if(page.revisions,
                  [&](const api::Revision& revision) { return revision.number == at.committed; });
    data.set("revisions",
             web::rows_of(page.revisions, std::bind_front(revision_row, std::ref(visit))));
    data.set("has_more_revisions", page.has_more);
  }
  const std::vector<ChangeRow> rows = rows_of_update(preview);
  if (const ChangeRow* row = add_change_list(visit, rows, data)) {
    const std::string path = row->state == "deleted" ? "" : row->path;
    add_comparison(visit,
                   {{row->from.empty() ? row->path : row->from, VersionKind::kBase}, "Before"},
                   {{path, VersionKind::kRevision, preview.position.revision}, "Incoming"}, data);
  }
  return visit.page("incoming", "Incoming", std::move(data));
}

Outcome update_action(Visit& visit) {
  if (std::vector<std::string> paths = colliding_files(visit.overview()); !paths.empty()) {
    operations::add(visit.context(), {std::move(paths)});
  }
  const operations::UpdateResult result = operations::update(visit.context(), {});
  return merge_outcome(visit, result,
                       result.was_there
                           ? "You are up to date."
                           : fmt::format("Updated to revision {}.", result.position.revision));
}

Outcome rejoin_action(Visit& visit) {
  const operations::RejoinResult result = operations::rejoin(visit.context());
  return merge_outcome(visit, result,
                       result.divergence ? "What the server had lost is now among your changes."
                                         : "The server has lost nothing of yours.");
}

}  // namespace flr::client::app
