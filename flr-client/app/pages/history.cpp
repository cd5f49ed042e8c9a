// The history of a file or folder, one revision's changes, and one old version.
#include <fmt/core.h>

#include "flr-client/app/pages/comparison.h"
#include "flr-client/app/pages/pages.h"
#include "flr-client/app/pages/revision_rows.h"
#include "flr-client/operations/diff.h"
#include "flr-client/operations/files.h"
#include "flr-client/operations/revert.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/content/text_diff.h"
#include "lib/web/code_view.h"

namespace flr::client::app {
namespace {

using operations::VersionKind;

// The links that view and bring back what a revision has at a path.
void add_version_links(Visit& visit, const std::string& path, const std::string& rev, Data& data) {
  data.set("view", visit.link("version", {{"path", path}, {"rev", rev}}));
  data.set("bring_back", visit.link("bring-back", {{"path", path}, {"rev", rev}}));
}

void add_file_preview(Visit& visit, const operations::VersionRequest& version,
                      const operations::VersionFacts& facts, Data& data) {
  data.set("size", human_bytes(facts.entry->size));
  data.set("save", save_link(visit, version));
  web::ShownVersion shown =
      shown_version(visit, {version, printable(base_name(version.path))}, facts);
  if (shown.viewing.has_viewer()) {
    // The page's heading has the link.
    shown.download.clear();
    data.set("viewer", web::viewer_data({std::move(shown)}));
    return;
  }
  const std::optional<std::string> text =
      facts.entry->size <= kMaxTextBytes ? decode_text(read_whole(visit, version)) : std::nullopt;
  data.set("has_no_preview", !text);
  if (text) {
    const std::uint64_t next =
        web::CodeView{version.path, *text, visit.number("line")}.add_to(data);
    data.set("more_lines", next != 0 ? visit.link_with({{"line", std::to_string(next)}}) : "");
  }
}

// Fills parts/strip.html.
nymph::Array version_strip(Visit& visit, const std::string& path,
                           const std::vector<api::Revision>& revisions) {
  nymph::Array strip;
  for (const api::Revision& revision : revisions) {
    const std::string number = std::to_string(revision.number);
    const std::string thumbnail =
        thumbnail_link(visit, {path, VersionKind::kRevision, revision.number});
    if (!thumbnail.empty()) {
      strip.emplace_back(Data{{"link", visit.link("revision", {{"rev", number}, {"file", path}})},
                              {"thumbnail", thumbnail},
                              {"format", format_of(path)},
                              {"caption", "#" + number}});
    }
  }
  return strip;
}

void add_folder_listing(Visit& visit, const std::string& path, const std::string& rev, Data& data) {
  const std::vector<api::Item> items =
      operations::list_folder(visit.context(), {path, rev}, operations::Depth::kOneLevel);
  const auto row_of = [&](const api::Item& item) {
    return Data{{"name", printable(base_name(item.name))},
                {"is_folder", item.entry.is_folder()},
                {"size", human_bytes(item.entry.size)},
                {"link", visit.link("version", {{"path", item.name}, {"rev", rev}})}};
  };
  data.set("items", visit.paged_rows(data, items, row_of));
}

}  // namespace

Response history_page(Visit& visit) {
  constexpr std::size_t kRevisionsPerPage = 50;
  const std::string path = visit.field("path");
  const std::uint64_t own = visit.overview().status.position.shown();
  const RevisionPage page = read_revisions(
      visit, {.path = path, .before = visit.number("before"), .text = visit.field("search")},
      kRevisionsPerPage);
  const auto row_of = [&](const api::Revision& revision) {
    Data row = revision_row(visit, revision);
    add_version_links(visit, path, std::to_string(revision.number), row);
    row.set("is_incoming", revision.number > own);
    return row;
  };
  const std::string older = page.has_more ? std::to_string(page.revisions.back().number) : "";
  return visit.page(
      "history", "History",
      {{"path", printable(path)},
       {"search", visit.field("search")},
       {"revisions", web::rows_of(page.revisions, row_of)},
       {"strip", version_strip(visit, path, page.revisions)},
       {"newest", visit.number("before") != 0 ? visit.link_with({{"before", ""}}) : ""},
       {"older", page.has_more ? visit.link_with({{"before", older}}) : ""}});
}

Response revision_page(Visit& visit) {
  api::Revision revision;
  std::vector<ChangeRow> rows;
  operations::show(
      visit.context(), {std::to_string(visit.number("rev")), {.names_suffice = true}},
      [&](const api::Revision& found) { revision = found; },
      [&](const FileDiff& diff) { rows.push_back(row_of_change(diff.change)); });
  Data data = revision_row(visit, revision);
  const std::string_view message = trim(revision.message);
  data.set("body", trim(message.substr(first_line(message).size())));
  if (const ChangeRow* row = add_change_list(visit, rows, data)) {
    const std::string old_path = row->from.empty() ? row->path : row->from;
    const bool is_deleted = row->state == "deleted";
    add_comparison(
        visit,
        {{row->state == "added" ? "" : old_path, VersionKind::kRevision, revision.first_parent()},
         "Before"},
        {{is_deleted ? "" : row->path, VersionKind::kRevision, revision.number}, "After"}, data);
    if (!row->path.ends_with('/')) {
      data.set("is_deleted", is_deleted);
      add_version_links(visit, row->path,
                        std::to_string(is_deleted ? revision.first_parent() : revision.number),
                        data);
    }
  }
  return visit.page("revision", fmt::format("Revision {}", revision.number), std::move(data));
}

Response version_page(Visit& visit) {
  const operations::VersionRequest version{visit.field("path"), VersionKind::kRevision,
                                           visit.number("rev")};
  const std::string rev = std::to_string(version.revision);
  const std::string name = version.path.empty() ? "Everything" : printable(version.path);
  Data data{{"name", name},
            {"number", rev},
            {"revision", visit.link("revision", {{"rev", rev}, {"file", version.path}})},
            {"history", visit.link("history", {{"path", version.path}})}};
  add_version_links(visit, version.path, rev, data);
  if (const auto facts = operations::find_version(visit.context(), version); facts.entry) {
    add_file_preview(visit, version, facts, data);
  } else {
    add_folder_listing(visit, version.path, rev, data);
  }
  return visit.page("version", name, std::move(data));
}

Outcome bring_back_action(Visit& visit) {
  const std::uint64_t revision = visit.number("rev");
  std::vector<std::string> paths;
  for (const Change& change :
       operations::bring_back(visit.context(), std::to_string(revision), {visit.field("path")})) {
    paths.push_back(change.path);
  }
  if (paths.empty()) {
    return {fmt::format("Your disk already has that as revision {} has it.", revision)};
  }
  return {fmt::format("Brought back {} from revision {}.", name_or_count(paths), revision),
          Tone::kSuccess,
          {"That is a change like any other. Commit it to keep it."},
          {{"Show my changes", visit.link("changes")}}};
}

}  // namespace flr::client::app
