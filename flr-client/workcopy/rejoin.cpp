#include "flr-client/workcopy/rejoin.h"

#include <algorithm>
#include <map>

#include "flr-client/workcopy/index.h"
#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/undo_log.h"
#include "flr-client/workcopy/update.h"
#include "lib/api/history_calls.h"
#include "lib/api/merge_calls.h"
#include "lib/base/pages.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/content/rename_finder.h"
#include "lib/os/disk_file.h"
#include "lib/remote/reading.h"
#include "lib/sqlite/database.h"

namespace flr::client {
namespace {

class Rejoin {
 public:
  explicit Rejoin(WorkingCopy& copy)
      : copy_(copy),
        index_(copy.index()),
        at_(copy.position()),
        is_same_collection_(copy.handshake().uuid == index_.setting("uuid")) {
    for (const auto& [number, id] : index_.lineage.all()) {
      known_[number] = id;
    }
    known_[at_.revision] = at_.id;
    known_[at_.shown()] = at_.committed != 0 ? at_.committed_id : at_.id;
  }

  Divergence run() {
    find_shared();
    Divergence divergence{.lost = static_cast<std::uint64_t>(
                              std::distance(known_.begin(), known_.lower_bound(old_number_))),
                          .ended_merge = at_.merging != 0};
    if (shared_) {
      divergence.shared = shared_->number;
    }

    // Only the copy's own commits may be lost, on top of a revision that is still there.
    const bool keeps_revision = keeps_numbers() && old_number_ >= at_.revision;
    const api::NumberedId base = shared_.value_or(api::NumberedId());
    const std::map<std::string, Tracked> rows =
        shared_ ? rebased_rows(keeps_revision) : doubted_rows();
    Position position = at_;
    position.end_merge();
    position.drop_draft();
    if (!keeps_revision) {
      position.revision = base.number;
      position.id = base.id;
    }
    position.committed = base.number == position.revision ? 0 : base.number;
    position.committed_id = position.committed == 0 ? Id() : base.id;

    sqlite::Transaction transaction(index_.database());
    for (const auto& [path, row] : rows) {
      index_.put(path, row);
    }
    // A lost commit may have added any of the empty folders. The update finds out which.
    KeptFolders folders = index_.folders.all();
    for (auto& [path, folder] : folders) {
      folder.base = !folder.present;
    }
    index_.folders.replace(folders);
    index_.positions.set(position);
    index_.set_setting("uuid", copy_.handshake().uuid);
    index_.lineage.extend({.joins = keeps_numbers() ? base.number : 0});
    keep_only_lost_work(index_);
    index_.doubt_undo_bases_after(keeps_numbers() ? base.number : 0);
    transaction.commit();
    save_origin(copy_.root(), index_);
    return divergence;
  }

 private:
  void find_shared() {
    std::vector<Id> ids;
    for (const auto& [number, id] : known_) {
      if (id) {
        ids.push_back(id);
      }
    }
    for (const auto page : pages_of(ids, api::kPageItems)) {
      const auto found =
          copy_.server().call(api::FindRevisions{{page.begin(), page.end()}}).revisions;
      if (!found.empty()) {
        shared_ = found.front();
        const auto has_id = [this](const auto& known) { return known.second == shared_->id; };
        old_number_ = std::ranges::find_if(known_, has_id)->first;
        return;
      }
    }
    // Every revision may be lost, if the backup was made before the first.
    if (known_.contains(0) && (is_same_collection_ || at_.shown() == 0)) {
      shared_.emplace();
    }
  }

  // A restore keeps the revisions up to some number, and their numbers.
  [[nodiscard]] bool keeps_numbers() const {
    return is_same_collection_ && shared_ && shared_->number == old_number_;
  }

  std::map<std::string, Tracked> all_rows() {
    std::map<std::string, Tracked> rows;
    for (FileState& file : index_.rows(PathSet())) {
      rows.emplace_hint(rows.end(), std::move(file.path), std::move(file.row));
    }
    return rows;
  }

  std::map<std::string, Tracked> rebased_rows(bool keeps_revision) {
    const std::map<std::string, Tracked> old_rows = all_rows();
    std::map<std::string, Tracked> rows = old_rows;
    const std::map<std::string, Entry> shared_files =
        files_in_view(copy_.server(), shared_->number, at_.view);
    for (const auto& [path, entry] : shared_files) {
      rows.try_emplace(path);
    }
    for (auto& [path, row] : rows) {
      const std::uint64_t made_on = row.ahead ? row.base_revision : at_.revision;
      if ((keeps_numbers() && made_on <= old_number_) || row.doubts_base) {
        continue;
      }
      // Work that came back by an undo may be from a revision of another branch.
      if (!known_.contains(made_on) || made_on < old_number_) {
        row.mark_ahead(0);
        row.doubts_base = true;
        continue;
      }
      const auto found = shared_files.find(path);
      row.take_base_of(
          {.base = found == shared_files.end() ? std::nullopt : std::optional(found->second)});
      if (keeps_revision && old_number_ > at_.revision) {
        row.mark_ahead(old_number_);
      }
      // A file that is not on the disk holds no work, unless its deletion was asked for.
      if (row.present && !row.base && !copy_.disk().examine(path)) {
        row = {};
      }
    }
    pair_renames(old_rows, rows);
    return rows;
  }

  // The records of the lost renames are gone, but a file whose committed bytes moved still shows
  // one.
  static void pair_renames(const std::map<std::string, Tracked>& old_rows,
                           std::map<std::string, Tracked>& rows) {
    const auto old_base = [&](const std::string& path) {
      const auto found = old_rows.find(path);
      return found == old_rows.end() ? std::nullopt : found->second.base;
    };
    std::vector<Change> changes;
    for (auto& [path, row] : rows) {
      const std::optional<Entry> committed =
          old_base(row.moved_from.empty() ? path : row.moved_from);
      const auto source = rows.find(row.moved_from);
      if (row.base || source == rows.end() || !source->second.base) {
        row.moved_from.clear();
      }
      if (row.base && !row.present) {
        changes.push_back({.path = path, .before = row.base});
      } else if (!row.base && row.present && committed) {
        changes.push_back({.path = path, .after = committed, .from = row.moved_from});
      }
    }
    find_unchanged_renames(changes);
    for (const Change& change : changes) {
      rows.at(change.path).moved_from = change.from;
    }
  }

  std::map<std::string, Tracked> doubted_rows() {
    std::map<std::string, Tracked> rows = all_rows();
    // A branch that is lost too will be made anew at the head of the default branch.
    const auto own_head = remote::find_branch_head(copy_.server().session(), at_.branch);
    const std::uint64_t head =
        own_head ? *own_head : copy_.server().call(api::Resolve{}).revision.number;
    for (const auto& [path, entry] : files_in_view(copy_.server(), head, at_.view)) {
      const std::optional<DiskFile> file =
          rows.contains(path) ? std::nullopt : copy_.disk().examine(path);
      rows.try_emplace(path, Tracked{.present = file && file->is_storable()});
    }
    for (auto& [path, row] : rows) {
      row.mark_ahead(0);
      row.doubts_base = true;
      row.moved_from.clear();
    }
    return rows;
  }

  WorkingCopy& copy_;
  Index& index_;
  const Position at_;
  const bool is_same_collection_;
  std::map<std::uint64_t, Id, std::greater<>> known_;  // The revisions that the copy has had.
  std::optional<api::NumberedId> shared_;              // As the server numbers it.
  std::uint64_t old_number_ = 0;                       // As the copy did.
};

}  // namespace

std::optional<Divergence> go_back_to_shared(WorkingCopy& copy) {
  const Position at = copy.position();
  const api::Open::Reply reply =
      copy.server().call(api::Open{.known = at.shown(), .merging = at.merging});
  if (reply.uuid == copy.index().setting("uuid") && !lost_revision(reply, at)) {
    return std::nullopt;
  }
  return Rejoin(copy).run();
}

}  // namespace flr::client
