#include "flr-client/workcopy/update.h"

#include <fmt/core.h>

#include "lib/api/reading.h"

namespace flr::client {

std::map<std::string, Entry> files_at(const Server& server, std::uint64_t revision,
                                      const std::vector<std::string>& paths) {
  constexpr std::size_t kPathsACall = 1000;
  std::map<std::string, Entry> files;
  for (std::span<const std::string> rest = paths; !rest.empty();) {
    const auto page = rest.first(std::min(rest.size(), kPathsACall));
    rest = rest.subspan(page.size());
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
    for (const Change& change :
         api::compare_all(session, from.committed, target.number, from.view.roots())) {
      if (!change.from.empty()) {
        incoming.renames.emplace(change.from, change.path);
      }
    }
  }

  for (Change& change :
       api::compare_all(session, from.revision, target.number, from.view.roots())) {
    if (!change.from.empty()) {
      incoming.renames.emplace(change.from, change.path);
    }
    incoming.paths[std::move(change.path)].theirs = change.after;
  }
  for (auto& [path, sides] : incoming.paths) {
    sides.base = plan.before(path).row.base;
  }
  return plan_incoming(copy, plan, std::move(incoming));
}

Position position_at(WorkingCopy& copy, const api::Revision& target, const std::string& branch) {
  return {
      .branch = branch, .revision = target.number, .id = target.id, .view = copy.position().view};
}

}  // namespace flr::client
