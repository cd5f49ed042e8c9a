#include "flr-client/workcopy/pending_commit.h"

#include <fmt/core.h>

#include "flr-client/workcopy/index.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/undo_log.h"
#include "lib/api/call.h"
#include "lib/base/error.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"
#include "lib/remote/sending.h"
#include "lib/sqlite/database.h"

namespace flr::client {
namespace {

constexpr std::string_view kKeySetting = "commit-key";

// Revision 0 means that it did not land.
void conclude(WorkingCopy& copy, const api::Committed& outcome) {
  Index& index = copy.index();
  sqlite::Transaction transaction(index.database());
  if (outcome.revision != 0) {
    // If others committed in between, only these rows have reached the new revision.
    Position position = index.positions.get();
    const bool is_ahead = position.committed != 0 || outcome.parent != position.revision;
    if (is_ahead) {
      position.committed = outcome.revision;
      position.committed_id = outcome.id;
    } else {
      position.revision = outcome.revision;
      position.id = outcome.id;
    }
    index.make_pending_current(is_ahead ? outcome.revision : 0);
    position.end_merge();
    position.drop_draft();
    index.positions.set(position);
    index.lineage.add({outcome.revision, outcome.id});
    keep_only_lost_work(index);
  }
  index.folders.settle_sent(outcome.revision != 0);
  index.clear(kPending);
  index.set_setting(kKeySetting, std::nullopt);
  transaction.commit();
  save_origin(copy.root(), index);
}

}  // namespace

std::optional<api::Committed> send_commit(WorkingCopy& copy, std::span<const FileState> files,
                                          api::Commit request) {
  request.changes.reserve(request.changes.size() + files.size());
  for (const FileState& file : files) {
    if (file.working() != file.row.base) {
      request.changes.push_back(file.change());
    }
    const std::optional<Entry>& picked = file.row.picked;
    if (picked && file.row.present && file.working() != picked && file.working() != file.row.base &&
        request.picks.size() < api::kPageItems) {
      request.picks.push_back({file.path, *picked});
    }
  }
  if (request.changes.empty() && request.folders.empty() && request.merged == 0) {
    return std::nullopt;
  }
  request.key = api::new_key();
  request.staged = remote::stage_changes(copy.server().session(), request.key, request.changes);

  sqlite::Transaction transaction(copy.index().database());
  for (const FileState& file : files) {
    if (file.working() != file.row.base) {
      copy.index().put(file.path, file.with_seen(Tracked::clean(file.working())), kPending);
    }
  }
  copy.index().folders.note_sent(request.folders);
  copy.index().set_setting(kKeySetting, request.key);
  transaction.commit();

  api::Committed outcome;
  try {
    outcome = copy.server().call(std::move(request));
  } catch (const Error& error) {
    // After these two, the server itself may not know whether its disk took the commit.
    if (error.code() != Code::kUnavailable && error.code() != Code::kFailed) {
      conclude(copy, {});
    }
    throw;
  }
  try {
    conclude(copy, outcome);
  } catch (const Error& error) {
    // It has landed, whatever becomes of the index.
    copy.warn("the next flr command will catch up with this commit: " + error.summary());
  }
  return outcome;
}

void settle_pending_commit(WorkingCopy& copy) {
  const std::optional<std::string> key = copy.index().setting(kKeySetting);
  if (!key) {
    return;
  }
  const api::Committed outcome = copy.server().call(api::SettleCommit{*key});
  conclude(copy, outcome);
  if (outcome.revision != 0) {
    copy.warn(fmt::format("your interrupted commit did land, as revision {}", outcome.revision));
  }
}

bool has_pending_commit(WorkingCopy& copy) {
  return copy.index().setting(kKeySetting).has_value();
}

}  // namespace flr::client
