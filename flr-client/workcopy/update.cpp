#include "flr-client/workcopy/update.h"

#include <fmt/core.h>

#include "flr-client/workcopy/new_names.h"
#include "lib/api/reading.h"
#include "lib/base/pages.h"
#include "lib/base/text.h"

namespace flr::client {

namespace {

// From inside the view, a move out of it looks like a deletion. An edit has to follow the file.
void check_no_edit_leaves_view(WorkingCopy& copy, const std::vector<std::string>& conflicts,
                               std::uint64_t target) {
  const Position from = copy.position();
  if (from.view.is_everything() || conflicts.empty()) {
    return;
  }
  for (const Change& change : api::compare_all(copy.server().session(), from.revision, target)) {
    if (std::ranges::binary_search(conflicts, change.from)) {
      require_in_view(
          copy, from.view, change.path,
          fmt::format("your change to {} cannot follow it to", quote(copy.shown(change.from))));
    }
  }
}

}  // namespace

std::map<std::string, Entry> files_at(const Server& server, std::uint64_t revision,
                                      const std::vector<std::string>& paths) {
  constexpr std::size_t kPathsACall = 1000;
  std::map<std::string, Entry> files;
  for (const auto page : pages_of(paths, kPathsACall)) {
    for (Change& change :
         api::compare_all(server.session(), 0, revision, {page.begin(), page.end()})) {
      files.emplace(std::move(change.path), change.after.value());
    }
  }
  return files;
}

MergeReport plan_update(WorkingCopy& copy, Plan& plan, const api::Revision& target) {
  const Position from = copy.position();
  const api::Session& session = copy.server().session();
  const std::vector<std::string> folders = from.view.folders(true);
  Incoming incoming{.label = fmt::format("revision {}", target.number)};

  // Rows that are ahead differ from `from`, so what the target has there must be asked for.
  std::vector<std::string> ahead;
  for (FileState& file : copy.index().marked_rows()) {
    if (file.row.ahead) {
      ahead.push_back(std::move(file.path));
    }
  }
  const auto at_target = files_at(copy.server(), target.number, ahead);
  for (const std::string& path : ahead) {
    const auto found = at_target.find(path);
    incoming.paths[path].theirs =
        found == at_target.end() ? std::nullopt : std::optional(found->second);
  }
  if (from.committed != 0) {
    incoming.renames =
        renames_in(api::compare_all(session, from.committed, target.number, folders));
  }
  std::vector<Change> changes = api::compare_all(session, from.revision, target.number, folders);
  incoming.renames.merge(renames_in(changes));
  for (Change& change : changes) {
    if (from.view.contains(change.path)) {
      incoming.paths[std::move(change.path)].theirs = change.after;
    }
  }
  for (auto& [path, sides] : incoming.paths) {
    sides.base = plan.before(path).row.base;
  }
  Contents contents(copy);
  MergeReport report = plan_incoming(copy, plan, contents, std::move(incoming));
  check_no_edit_leaves_view(copy, report.conflicts, target.number);
  return report;
}

Position position_at(WorkingCopy& copy, const api::Revision& target, const std::string& branch) {
  Position position = copy.position();
  position.branch = branch;
  position.revision = target.number;
  position.id = target.id;
  position.committed = 0;
  position.committed_id = {};
  return position;
}

bool is_wholly_at(WorkingCopy& copy, std::uint64_t revision) {
  const Position position = copy.position();
  const auto is_ahead = [](const FileState& file) { return file.row.ahead; };
  return position.revision == revision && position.committed == 0 &&
         std::ranges::none_of(copy.index().marked_rows(), is_ahead);
}

}  // namespace flr::client
