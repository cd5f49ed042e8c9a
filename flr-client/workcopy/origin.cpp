#include "flr-client/workcopy/origin.h"

#include <fcntl.h>
#include <fmt/format.h>

#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/base/file.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

constexpr std::string_view kOriginHeading = "FLR working copy, format 1";

std::string id_text(const Id& id) {
  return id ? to_hex(id.bytes()) : "";
}

Id id_from_text(std::string_view text) {
  return text.empty() ? Id() : Id::from_bytes(from_hex(text).value_or(""));
}

std::string origin_text(Index& index) {
  const Position at = index.position();
  const std::string text = fmt::format(
      "{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n", kOriginHeading, index.setting("url").value_or(""),
      index.setting("uuid").value_or(""), at.branch, at.revision, id_text(at.id), at.committed,
      id_text(at.committed_id), at.merging, to_hex(at.view.text()));
  return text + to_hex(sha256(text));
}

}  // namespace

std::optional<Origin> Origin::read(const std::filesystem::path& root) {
  const std::string text = read_small_file(root / kControlFolder / kOriginFile).value_or("");
  const std::vector<std::string_view> lines = split(text, '\n');
  if (lines.size() != 11 || lines[0] != kOriginHeading ||
      lines[10] != to_hex(sha256(text.substr(0, text.size() - lines[10].size())))) {
    return std::nullopt;
  }
  return Origin{std::string(lines[1]),
                std::string(lines[2]),
                {.branch = std::string(lines[3]),
                 .revision = parse_number(lines[4]).value(),
                 .id = id_from_text(lines[5]),
                 .committed = parse_number(lines[6]).value(),
                 .committed_id = id_from_text(lines[7]),
                 .view = View::from_text(from_hex(lines[9]).value()),
                 .merging = parse_number(lines[8]).value()}};
}

void save_origin(const std::filesystem::path& root, Index& index) {
  const std::filesystem::path file = root / kControlFolder / kOriginFile;
  try {
    // In place and without a sync, which would cost each commit more than all its other writing.
    // The checksum shows a file that was torn.
    if (const std::string text = origin_text(index); read_small_file(file) != text) {
      File::open(file, O_WRONLY | O_CREAT).replace_content(text);
    }
  } catch (const Error&) {
    return;
  }
}

std::filesystem::path stage_index(const std::filesystem::path& root, const Origin& origin,
                                  const std::function<void(Index&)>& fill) {
  std::filesystem::path staged = root / kControlFolder / "index.db.new";
  std::filesystem::create_directories(staged.parent_path());
  std::filesystem::remove(staged.string() + "-journal");
  std::filesystem::remove(staged);
  {
    Index index(staged, sqlite::Database::Access::kCreate);
    sqlite::Transaction transaction(index.database());
    index.set_setting("url", origin.url);
    index.set_setting("uuid", origin.uuid);
    index.set_position(origin.position);
    if (fill) {
      fill(index);
    }
    transaction.commit();
  }
  std::filesystem::remove(staged.string() + "-journal");
  return staged;
}

}  // namespace flr::client
