#include "flr-client/app/pages/comparison.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-client/app/hints.h"
#include "lib/base/text.h"
#include "lib/content/patch.h"
#include "lib/content/path.h"
#include "lib/content/text_diff.h"
#include "lib/web/change_view.h"
#include "lib/web/decoded_version.h"
#include "lib/web/diff_table.h"

namespace flr::client::app {
namespace {

using operations::VersionFacts;
using operations::VersionRequest;

VersionFacts facts_of(Visit& visit, const Side& side) {
  return side.version.path.empty() ? VersionFacts()
                                   : operations::find_version(visit.context(), side.version);
}

void show_changed_lines(Visit& visit, const Change& change, const Side& before, const Side& after,
                        web::ChangeView& view, Data& data) {
  constexpr std::size_t kRowsAtOnce = 1000;
  web::DecodedVersion old_text;
  web::DecodedVersion new_text;
  const FileDiff diff = diff_file(change, [&](const Entry& /*entry*/, bool is_after) {
    web::DecodedVersion& decoded = is_after ? new_text : old_text;
    decoded = web::decoded_version(read_whole(visit, (is_after ? after : before).version));
    return decoded.text;
  });
  const bool has_both = change.before && change.after;
  if (has_both && !diff.is_binary) {
    web::remark_on_encoding(old_text, new_text, view);
  }
  web::DiffTable table(diff, has_both ? web::DiffLayout::kSideBySide : web::DiffLayout::kUnified);
  table.highlight(old_text.text, new_text.text);
  const std::size_t first = visit.number("row") < table.rows().size() ? visit.number("row") : 0;
  const std::size_t count = table.rows_that_fit(first, kRowsAtOnce);
  view.show_rows(table, first, count);
  if (first + count < table.rows().size()) {
    view.link_to_rest(visit.link_with({{"row", std::to_string(first + count)}}));
  }
  if (has_both && count > 0) {
    data.set("sides", Data{{"left", before.label}, {"right", after.label}});
  }
}

void compare_sides(Visit& visit, const Side& before, const Side& after, Data& data) {
  const VersionFacts old_facts = facts_of(visit, before);
  const VersionFacts new_facts = facts_of(visit, after);
  const std::string& path = (after.version.path.empty() ? before : after).version.path;
  const std::string& old_path = before.version.path;
  const Change change{path, old_facts.entry, new_facts.entry, old_path == path ? "" : old_path};
  if (!change.before && !change.after) {
    return;
  }
  web::ChangeView view(change, visit.link("history", {{"path", path}}));
  const bool has_viewer = view.show_viewer(shown_version(visit, before, old_facts),
                                           shown_version(visit, after, new_facts));
  if (web::may_have_lines(change)) {
    show_changed_lines(visit, change, before, after, view, data);
  }
  data.set("compared", std::move(view).take_data());

  nymph::Array saves;
  for (const auto& [side, facts] : {std::pair(before, old_facts), std::pair(after, new_facts)}) {
    // A viewer has links of its own.
    if (!has_viewer && facts.entry && side.version.kind != operations::VersionKind::kDisk) {
      saves.emplace_back(Data{{"label", side.label}, {"link", save_link(visit, side.version)}});
    }
  }
  data.set("saves", std::move(saves));
}

std::string version_link(Visit& visit, const VersionRequest& version, const char* field,
                         const std::string& value) {
  return visit.link("content",
                    {{"path", version.path},
                     {"kind", name_of(version.kind)},
                     {"rev", version.revision != 0 ? std::to_string(version.revision) : ""},
                     {field, value}});
}

}  // namespace

std::string state_in_words(FileStatus status) {
  switch (status) {
    case FileStatus::kUntracked:
      return "added";
    case FileStatus::kMissing:
      return "deleted";
    default:
      return name_of(status);
  }
}

ChangeRow row_of_change(const Change& change) {
  return {change.path, name_of(change_state(change)), change.from};
}

const ChangeRow* add_change_list(Visit& visit, const std::vector<ChangeRow>& rows, Data& data) {
  const std::size_t offset = visit.add_pages(data, rows.size());
  const auto named = std::ranges::find(rows, visit.field("file"), &ChangeRow::path);
  const ChangeRow* chosen =
      rows.empty()
          ? nullptr
          : &*(named != rows.end() ? named : rows.begin() + static_cast<std::ptrdiff_t>(offset));
  nymph::Array shown;
  for (std::size_t i = offset; i < std::min(rows.size(), offset + kRowsPerPage); ++i) {
    const ChangeRow& row = rows[i];
    const std::string_view folder = row.path.ends_with('/') ? "" : parent_path(row.path);
    shown.emplace_back(Data{{"key", key_of(row.path)},
                            {"path", printable(row.path)},
                            {"name", printable(folder.empty() ? row.path : base_name(row.path))},
                            {"folder", printable(folder)},
                            {"state", row.state},
                            {"obstacle", row.obstacle},
                            {"is_chosen", &row == chosen},
                            {"link", visit.link_with({{"file", row.path}, {"row", ""}})}});
  }
  data.set("rows", std::move(shown));
  std::vector<std::string> paths;
  std::ranges::transform(rows, std::back_inserter(paths), &ChangeRow::path);
  data.set("digest", digest_of(paths));
  data.set("total", rows.size());
  data.set("count", count_of(rows.size(), "file"));
  return chosen;
}

void add_comparison(Visit& visit, const Side& before, const Side& after, Data& data) {
  if (before.version.path.ends_with('/') || after.version.path.ends_with('/')) {
    data.set("is_empty_folder", true);
    return;
  }
  try {
    compare_sides(visit, before, after, data);
  } catch (const Error& error) {
    data.set("outcome", explain(visit, error.within("cannot show the versions")).data());
  } catch (const Cancelled&) {
    data.set("outcome",
             Outcome{"These versions cannot be shown without the server.", Tone::kWarning}.data());
  }
}

std::string content_link(Visit& visit, const VersionRequest& version, const VersionFacts& facts) {
  const Entry& entry = facts.entry.value();
  return version_link(visit, version, "v",
                      facts.mtime != 0 || !entry.id ? fmt::format("{}-{}", entry.size, facts.mtime)
                                                    : entry.id.hex());
}

web::ShownVersion shown_version(Visit& visit, const Side& side, const VersionFacts& facts) {
  const VersionRequest& version = side.version;
  web::Viewing viewing(version.path, facts.entry, visit.overview().converters);
  if (!viewing.has_viewer()) {
    return {};
  }
  std::string source = viewing.is_converted ? version_link(visit, version, "preview", "converted")
                                            : content_link(visit, version, facts);
  return {std::move(viewing), side.label, std::move(source), save_link(visit, version),
          facts.entry->size};
}

std::string thumbnail_link(Visit& visit, const VersionRequest& version) {
  const bool has_one =
      web::Viewing(version.path, Entry(), visit.overview().converters).media.has_thumbnail();
  return has_one ? version_link(visit, version, "preview", "thumbnail") : "";
}

std::string save_link(Visit& visit, const VersionRequest& version) {
  return version_link(visit, version, "save", "1");
}

std::string read_whole(Visit& visit, const VersionRequest& version) {
  std::string content;
  operations::read_version(visit.context(), version, [&](std::string_view bytes) {
    content += bytes;
    if (content.size() > kMaxTextBytes) {
      throw Error(Code::kTooLarge, quote(version.path) + " is too large to show");
    }
  });
  return content;
}

}  // namespace flr::client::app
