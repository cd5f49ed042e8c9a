#include "flr-client/workcopy/origin.h"

#include <fmt/core.h>

#include "flr-client/workcopy/view.h"
#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/merge/merge_sides.h"
#include "lib/os/file.h"
#include "lib/os/paths.h"
#include "lib/sqlite/database.h"

namespace flr::client {
namespace {

constexpr std::string_view kFormat1Heading = "FLR working copy, format 1";
constexpr std::string_view kOriginHeading = "FLR working copy, format 2";
// Format 2 goes on from there with the id of the merged revision, and then a line for each mark.
constexpr std::size_t kFormat1Fields = 10;
constexpr std::size_t kMaxOriginBytes = 1 << 30;

std::string id_text(const Id& id) {
  return id ? to_hex(id.bytes()) : "";
}

Id id_from_text(std::string_view text) {
  return text.empty() ? Id() : Id::from_bytes(from_hex(text).value_or(""));
}

std::string entry_text(const std::optional<Entry>& entry) {
  return entry ? to_hex(entry->bytes()) : "";
}

std::string mark_line(const FileState& file) {
  const Tracked& row = file.row;
  const Conflict& conflict = *row.conflict;
  // No disk can tell a rebuilt index what a file that it lacks would hold.
  const std::string seen = row.left_out == LeftOut::kName ? ' ' + entry_text(row.seen) : "";
  return fmt::format("{} {} {:d} {:d} {} {:d} {} {} {} {} {} {} {} {}{}\n", to_hex(file.path),
                     entry_text(row.base), row.present, row.ahead, row.base_revision,
                     row.doubts_base, static_cast<int>(row.left_out), to_hex(row.moved_from),
                     entry_text(conflict.mine), entry_text(conflict.theirs),
                     to_hex(conflict.beside), entry_text(conflict.base),
                     to_hex(conflict.other_path), static_cast<int>(conflict.kind), seen);
}

FileState mark_from_line(std::string_view line) {
  const std::vector<std::string_view> fields = split(line, ' ');
  const auto bytes = [&](std::size_t field) { return from_hex(fields.at(field)).value(); };
  const auto entry = [&](std::size_t field) { return Entry::from_bytes(bytes(field)); };
  const auto number = [&](std::size_t field) { return parse_number(fields.at(field)).value(); };
  return {bytes(0),
          {.base = entry(1),
           .present = number(2) != 0,
           .ahead = number(3) != 0,
           .base_revision = number(4),
           .doubts_base = number(5) != 0,
           .left_out = static_cast<LeftOut>(number(6)),
           .moved_from = bytes(7),
           .conflict = Conflict{.kind = static_cast<ConflictKind>(number(13)),
                                .mine = entry(8),
                                .theirs = entry(9),
                                .beside = bytes(10),
                                .base = entry(11),
                                .other_path = bytes(12)},
           .seen = fields.size() > 14 ? entry(14) : std::nullopt}};
}

std::string origin_text(Index& index) {
  const Position at = index.positions.get();
  std::string text =
      fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n", kOriginHeading,
                  index.setting("url").value_or(""), index.setting("uuid").value_or(""), at.branch,
                  at.revision, id_text(at.id), at.committed, id_text(at.committed_id), at.merging,
                  to_hex(at.view.text()), id_text(at.merging_id));
  for (const FileState& file : index.marked_rows()) {
    if (at.merging != 0 || file.row.ahead || file.row.is_left_out() || file.row.conflict) {
      text += mark_line(file);
    }
  }
  return text + to_hex(sha256(text));
}

std::string read_origin_file(const LocalPath& file) {
  return path_exists(file) ? File::open(file, Open::kRead).read_all(kMaxOriginBytes) : "";
}

}  // namespace

std::optional<Origin> Origin::read(const LocalPath& root) {
  const std::string text = read_origin_file(root / kControlFolder / kOriginFile);
  const std::vector<std::string_view> lines = split(text, '\n');
  if (lines.size() <= kFormat1Fields ||
      (lines[0] != kOriginHeading && lines[0] != kFormat1Heading) ||
      lines.back() != to_hex(sha256(text.substr(0, text.size() - lines.back().size())))) {
    return std::nullopt;
  }
  Origin origin{std::string(lines[1]),
                std::string(lines[2]),
                {.branch = std::string(lines[3]),
                 .revision = parse_number(lines[4]).value(),
                 .id = id_from_text(lines[5]),
                 .committed = parse_number(lines[6]).value(),
                 .committed_id = id_from_text(lines[7]),
                 .view = View::from_text(from_hex(lines[9]).value()),
                 .merging = parse_number(lines[8]).value()}};
  if (lines[0] == kOriginHeading) {
    origin.position.merging_id = id_from_text(lines[kFormat1Fields]);
    origin.marks.emplace();
    for (std::size_t line = kFormat1Fields + 1; line + 1 < lines.size(); ++line) {
      origin.marks->push_back(mark_from_line(lines[line]));
    }
  }
  return origin;
}

void save_origin(const LocalPath& root, Index& index) {
  const LocalPath file = root / kControlFolder / kOriginFile;
  try {
    // In place and without a sync, which would cost each commit more than all its other writing.
    // The checksum shows a file that was torn.
    if (const std::string text = origin_text(index); read_origin_file(file) != text) {
      File::open(file, Open::kWrite).replace_content(text);
    }
  } catch (const Error&) {
    return;
  }
}

LocalPath stage_index(const LocalPath& root, const Origin& origin,
                      const std::function<void(Index&)>& fill) {
  LocalPath staged = root / kControlFolder / "index.db.new";
  make_folders(root / kControlFolder);
  hide_from_listings(root / kControlFolder);
  remove_file(staged.string() + "-journal");
  remove_file(staged);
  try {
    Index index(staged, sqlite::Database::Access::kCreate);
    sqlite::Transaction transaction(index.database());
    index.set_setting("url", origin.url);
    index.set_setting("uuid", origin.uuid);
    index.positions.set(origin.position);
    if (fill) {
      fill(index);
    }
    transaction.commit();
  } catch (const Error&) {
    remove_file(staged.string() + "-journal");
    remove_file(staged);
    throw;
  }
  remove_file(staged.string() + "-journal");
  return staged;
}

}  // namespace flr::client
