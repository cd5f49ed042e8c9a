#include "flr-client/workcopy/sight.h"

#include <fmt/format.h>

#include "flr-client/workcopy/empty_folders.h"
#include "flr-client/workcopy/known_locks.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/update.h"
#include "lib/api/access_calls.h"
#include "lib/base/pages.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

struct Departures {
  std::size_t removed = 0;
  std::vector<std::string> kept;  // For their uncommitted work.
};

// Half of an uncommitted move must not be left, which would be a deletion or a refused rename.
void plan_broken_moves(WorkingCopy& copy, Plan& plan, const std::vector<std::string>& hidden) {
  for (const FileState& moved : copy.index().marked_rows()) {
    const std::string& source = moved.row.moved_from;
    const bool is_source_hidden = std::ranges::binary_search(hidden, source);
    if (source.empty() || is_source_hidden == std::ranges::binary_search(hidden, moved.path)) {
      continue;
    }
    if (is_source_hidden) {
      Tracked added = moved.row;
      added.moved_from.clear();
      plan.set_row(moved.path, added);
    } else {
      plan.restore_moved_file(source);
    }
  }
}

Departures plan_departures(WorkingCopy& copy, Plan& plan) {
  const std::vector<std::string> hidden =
      hidden_among(copy, paths_in(copy.index().rows(PathSet())));
  for (const std::string& path : hidden) {
    plan.before(path);
  }
  plan.read_files();

  Departures departures;
  for (const std::string& path : hidden) {
    const FileState& file = plan.before(path);
    if (file.row.present && file.has_file() && file.content != file.row.base) {
      departures.kept.push_back(path);
    } else if (file.row.present) {
      plan.set_file(path, std::nullopt);
      ++departures.removed;
    }
    plan.set_row(path, {});
  }
  plan_broken_moves(copy, plan, hidden);
  return departures;
}

// Returns the count of files that come.
std::size_t plan_arrivals(WorkingCopy& copy, Plan& plan) {
  const Position position = copy.position();
  std::size_t count = 0;
  for (const auto& [path, entry] : files_in_view(copy.server(), position.revision, position.view)) {
    const Tracked row = copy.index().find(path);
    if (row.base || row.ahead) {
      continue;
    }
    if (row.present) {
      throw Error(Code::kConflict, "you now have access to " + copy.quoted(path),
                  "you have added a file of that name yourself",
                  "nothing was changed; give your file another name");
    }
    plan.set_file(path, entry);
    plan.set_row(path, Tracked::clean(entry));
    ++count;
  }
  return count;
}

void plan_empty_folders(WorkingCopy& copy, Plan& plan) {
  KeptFolders& rows = plan.folders().rows;
  std::vector<std::string> known;
  for (const auto& [path, row] : rows) {
    known.push_back(path);
  }
  for (const std::string& path : hidden_among(copy, known)) {
    rows.erase(path);
  }
  const Position position = copy.position();
  for (const std::string& path : folders_in_view(copy.server(), position.revision, position.view)) {
    rows.try_emplace(path, KeptFolder{true, true});
  }
}

}  // namespace

std::vector<std::string> hidden_among(WorkingCopy& copy, const std::vector<std::string>& paths) {
  std::vector<std::string> hidden;
  for (const auto page : pages_of(paths, api::kPageItems)) {
    std::ranges::move(copy.server().call(api::FindHidden{{page.begin(), page.end()}}).paths,
                      std::back_inserter(hidden));
  }
  return hidden;
}

std::string recorded_sight(Index& index) {
  return index.setting("sight").value_or("");
}

void record_sight(Index& index, const std::string& sight) {
  index.set_setting("sight", sight.empty() ? std::nullopt : std::optional(sight));
}

void unsettle_sight(Index& index) {
  record_sight(index, "changing");
}

bool has_sight_changed(WorkingCopy& copy) {
  return copy.handshake().sight != recorded_sight(copy.index());
}

void follow_sight(WorkingCopy& copy) {
  if (!has_sight_changed(copy)) {
    return;
  }
  if (copy.position().merging != 0) {
    throw Error(Code::kOutOfDate,
                "the folders that you have access to have changed since this merge began", "",
                {Reason::kSightChanged});
  }
  Plan plan(copy);
  const Departures departures = plan_departures(copy, plan);
  const std::size_t fetched = plan_arrivals(copy, plan);
  plan_empty_folders(copy, plan);
  // The rights may change back while the files change.
  unsettle_sight(copy.index());
  plan.apply(copy.position());
  record_sight(copy.index(), copy.handshake().sight);

  if (departures.removed > 0 || fetched > 0) {
    copy.warn(
        fmt::format("the folders that you have access to have changed: removed {}, fetched {}",
                    count_of(departures.removed, "file"), count_of(fetched, "file")));
  }
  for (const std::string& path : departures.kept) {
    copy.warn(fmt::format(
        "you no longer have access to {}; your changed version stays, as an untracked file",
        copy.quoted(path)));
  }
  copy.trim_originals();
  refresh_locks_and_rules(copy);
}

}  // namespace flr::client
