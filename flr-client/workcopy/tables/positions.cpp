#include "flr-client/workcopy/tables/positions.h"

#include "lib/sqlite/rows.h"

namespace flr::client {
namespace {

std::string joined_ids(const std::vector<Id>& ids) {
  std::string bytes;
  for (const Id& id : ids) {
    bytes += id.bytes();
  }
  return bytes;
}

std::vector<Id> split_ids(std::string_view bytes) {
  std::vector<Id> ids;
  for (; bytes.size() >= Id::kSize; bytes.remove_prefix(Id::kSize)) {
    ids.push_back(Id::from_bytes(bytes.substr(0, Id::kSize)));
  }
  return ids;
}

}  // namespace

Position Positions::get(Slot slot) {
  using std::string;
  using std::uint64_t;
  const auto row =
      database_.select_one<string, uint64_t, std::optional<Id>, uint64_t, std::optional<Id>, string,
                           uint64_t, std::optional<Id>, string, string>(
          "SELECT branch, revision, id, committed, committed_id, view, merging, merging_id, draft,"
          " backs_out FROM positions WHERE slot = ?",
          slot);
  if (!row) {
    return {};
  }
  const auto& [branch, revision, id, committed, committed_id, view, merging, merging_id, draft,
               backs_out] = *row;
  return {.branch = branch,
          .revision = revision,
          .id = id.value_or(Id()),
          .committed = committed,
          .committed_id = committed_id.value_or(Id()),
          .view = View::from_text(view),
          .merging = merging,
          .merging_id = merging_id.value_or(Id()),
          .draft = draft,
          .backs_out = split_ids(backs_out)};
}

void Positions::set(const Position& position, Slot slot) {
  const std::string backs_out = joined_ids(position.backs_out);
  database_.run(
      "INSERT OR REPLACE INTO positions(slot, branch, revision, id, committed, view, merging,"
      " draft, committed_id, merging_id, backs_out) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      slot, position.branch, position.revision, position.id.if_set(), position.committed,
      position.view.text(), position.merging, position.draft, position.committed_id.if_set(),
      position.merging_id.if_set(), sqlite::Blob{backs_out});
}

void Positions::erase(Slot slot) {
  database_.run("DELETE FROM positions WHERE slot = ?", slot);
}

void Positions::erase_those_of_undo() {
  database_.run("DELETE FROM positions WHERE slot > 0");
}

}  // namespace flr::client
