#include "flr-client/app/warnings.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-client/app/hints.h"
#include "lib/base/text.h"

namespace flr::client::app {
namespace {

using operations::ChangedFile;
using operations::Overview;

constexpr std::size_t kMaxWarningsOfAKind = 3;

const std::string& committed_name(const ChangedFile& file) {
  return file.moved_from.empty() ? file.path : file.moved_from;
}

bool is_made_on_old_version(const Overview& overview, const ChangedFile& file) {
  return file.status != FileStatus::kConflict && overview.newer_of(committed_name(file)) != nullptr;
}

Outcome warning_of_edit(Visit& visit, const ChangedFile& file) {
  const auto button = [&](const char* label, const char* action, const char* take = "") {
    return Button{label, visit.link(action, {{"path", file.path}, {"take", take}}), true};
  };
  const std::string start = "You are changing " + quote(file.path);
  const std::optional<operations::ListedLock>& lock = file.foreign_lock;
  if (lock && lock->is_mine_elsewhere) {
    return {fmt::format("{}, but your lock on it is in {}.", start, printable(lock->place)),
            Tone::kWarning,
            {},
            {button("Move the lock here", "lock", "1")}};
  }
  if (lock) {
    return {fmt::format("{}, but {} has locked it.", start, printable(lock->user)),
            Tone::kWarning,
            {"Talk to them before you go on. You cannot commit it while they hold the lock."},
            {button("Shelve my change", "shelve"), button("Revert my change", "revert")}};
  }
  if (is_made_on_old_version(visit.overview(), file)) {
    return {start + ", but a newer version of it exists.",
            Tone::kWarning,
            {},
            {{"See what is incoming", visit.link("incoming")}}};
  }
  if (!visit.overview().may_write) {
    return {start + ", but you may only read this collection.",
            Tone::kWarning,
            {},
            {button("Revert my change", "revert")}};
  }
  return {start + ", which needs a lock.", Tone::kWarning, {}, {button("Lock it", "lock")}};
}

void warn_of_edits(Visit& visit, std::vector<Outcome>& warnings) {
  const Overview& overview = visit.overview();
  std::size_t count = 0;
  for (const ChangedFile& file : overview.status.files) {
    if (!obstacle_of(overview, file).empty() && ++count <= kMaxWarningsOfAKind) {
      warnings.push_back(warning_of_edit(visit, file));
    }
  }
  if (count > kMaxWarningsOfAKind) {
    warnings.push_back({fmt::format("{} that you are changing cannot be committed yet.",
                                    count_of(count - kMaxWarningsOfAKind, "more file")),
                        Tone::kWarning,
                        {},
                        {{"Show my changes", visit.link("changes")}}});
  }
}

void warn_of_broken_locks(Visit& visit, std::vector<Outcome>& warnings) {
  const std::vector<api::BrokenLock>& locks = visit.overview().broken_locks;
  for (std::size_t i = 0; i < std::min(locks.size(), kMaxWarningsOfAKind); ++i) {
    const api::BrokenLock& lock = locks[i];
    const std::string link = visit.link(
        "dismiss-broken", {{"path", lock.path}, {"number", std::to_string(lock.number)}});
    Outcome& warning = warnings.emplace_back(
        Outcome{fmt::format("{} broke your lock on {}.", printable(lock.breaker), quote(lock.path)),
                Tone::kWarning,
                {},
                {{"I have seen this", link, true}}});
    if (!lock.reason.empty()) {
      warning.details.push_back("Their reason: " + printable(lock.reason));
    }
  }
}

Outcome warning_of_server(Visit& visit, const Error& error) {
  if (error.code() != Code::kUnavailable) {
    return explain(visit, error);
  }
  return {"The server cannot be reached.",
          Tone::kWarning,
          {"Your own changes are shown. Locks and newer versions may be out of date.",
           sentence(error.cause())},
          {{"Try again", visit.link("look"), true}}};
}

}  // namespace

std::string obstacle_of(const Overview& overview, const ChangedFile& file) {
  if (file.foreign_lock) {
    return file.foreign_lock->is_mine_elsewhere ? "locked by you elsewhere"
                                                : "locked by " + printable(file.foreign_lock->user);
  }
  if (is_made_on_old_version(overview, file)) {
    return "a newer version exists";
  }
  return file.needs_lock ? "needs a lock" : "";
}

std::vector<Outcome> warnings_of(Visit& visit, std::string_view page) {
  const Overview& overview = visit.overview();
  const operations::StatusResult& status = overview.status;
  std::vector<Outcome> warnings;
  if (overview.server_failure) {
    warnings.push_back(warning_of_server(visit, *overview.server_failure));
  }
  if (overview.has_new_sight) {
    warnings.push_back({"The folders that you have access to have changed.",
                        Tone::kWarning,
                        {"An update removes the files that are hidden now, and fetches new ones."},
                        {{"Update now", visit.link("update"), true}}});
  }
  warn_of_broken_locks(visit, warnings);
  warn_of_edits(visit, warnings);

  const auto conflicts =
      std::ranges::count(status.files, FileStatus::kConflict, &ChangedFile::status);
  if (conflicts > 0 && page != "conflicts") {
    warnings.push_back({fmt::format("You have {} to settle.", count_of(conflicts, "conflict")),
                        Tone::kWarning,
                        {},
                        {{"Show the conflicts", visit.link("conflicts")}}});
  }
  if (status.position.merging != 0) {
    Outcome& merge = warnings.emplace_back(
        Outcome{"A merge is under way. A commit finishes it.", Tone::kWarning});
    if (page != "changes" && conflicts == 0) {
      merge.buttons.push_back({"Show my changes", visit.link("changes")});
    }
    merge.buttons.push_back({"Call off the merge", visit.link("abort"), true});
  }

  // The others say again what is above, or what is over.
  std::vector<Notice> notices = visit.snapshot()->notices;
  std::erase_if(notices,
                [](const Notice& notice) { return notice.details.reason == Reason::kNone; });
  if (!notices.empty()) {
    add_notices(visit, notices, warnings.emplace_back(Outcome{.tone = Tone::kWarning}));
  }
  return warnings;
}

}  // namespace flr::client::app
