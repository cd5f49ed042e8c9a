// A collection's overview, the pages of its folders, and the search for a file.
#include <fmt/core.h>

#include "fcgi/pages/pages.h"
#include "fcgi/views/markdown.h"
#include "fcgi/views/previews.h"
#include "fcgi/views/rows.h"
#include "lib/api/summary_calls.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/os/clock.h"
#include "lib/remote/fetching.h"
#include "lib/web/charts.h"

namespace flr::web {
namespace {

api::Browse::Reply browse_requested_path(Visit& visit) {
  constexpr std::uint64_t kItemsPerPage = 200;
  return visit.call(
      api::Browse{visit.revision(), visit.path(), visit.number("offset"), kItemsPerPage, true});
}

// The README among these items, or null. A Markdown one is preferred.
const api::Item* find_readme(const std::vector<api::Item>& items) {
  const api::Item* found = nullptr;
  for (const api::Item& item : items) {
    const std::string name = ascii_lower(item.name);
    const bool is_readme = item.entry.is_regular() && name.substr(0, name.find('.')) == "readme";
    const bool is_better = found == nullptr ||
                           (is_markdown_name(name) && !is_markdown_name(found->name)) ||
                           name == "readme.md";
    if (is_readme && is_better) {
      found = &item;
    }
  }
  return found;
}

Data readme_data(Visit& visit, const api::Item& readme) {
  const std::string path = join_path(visit.path(), readme.name);
  Data data{{"name", readme.name}, {"link", visit.link_at_revision("files/" + path)}};
  if (readme.entry.size > kMaxMarkdownBytes) {
    data.set("is_large", true);
    return data;
  }
  std::string text;
  try {
    text = decode_text(remote::read_file(visit.session(), readme.entry)).value_or("");
  } catch (const Error& error) {
    if (error.code() != Code::kPurged) {
      throw;
    }
    data.set("is_purged", true);
  }
  const bool is_markdown = is_markdown_name(path);
  if (const auto html = is_markdown ? formatted_markdown(visit, path, text) : std::nullopt) {
    data.set("text_html", *html);
  } else {
    data.set("text", text);
    data.set("is_unformatted", is_markdown);
  }
  return data;
}

Data grid_data(Visit& visit, const std::vector<api::Item>& items,
               std::map<std::string, std::string>& holders) {
  nymph::Array tiles;
  for (Data& tile : folder_tiles(visit, items)) {
    const api::Item& item = items[tiles.size()];
    const std::string path = join_path(visit.path(), item.name);
    tile.set("holder", holders[path]);
    if (item.entry.is_folder()) {
      tile.set("link",
               visit.link("files/" + path, {{"rev", visit.field("rev")}, {"view", "grid"}}));
    }
    tiles.emplace_back(std::move(tile));
  }
  return {{"tiles", std::move(tiles)}};
}

// Fills parts/folder.html.
Data folder_data(Visit& visit, const api::Browse::Reply& folder) {
  std::map<std::string, std::string> holders;
  for (const api::LockInfo& lock : visit.call(api::ListLocks{.path = visit.path()}).locks) {
    holders.emplace(lock.path, lock.user);
  }
  const auto item_row = [&](const api::Item& item) {
    const std::string path = join_path(visit.path(), item.name);
    return Data{
        {"name", printable(item.name)},
        {"link", visit.link_at_revision("files/" + path)},
        {"kind", mode_name(item.entry.mode)},
        {"size", human_bytes(item.entry.size)},
        {"holder", holders[path]},
        {"changed", item.changed ? nymph::Value(revision_row(visit.collection(), *item.changed))
                                 : nymph::Value()}};
  };
  Data data = location_data(visit);
  data.set("items", rows_of(folder.items, item_row));
  data.set("list_link", visit.link_with({{"view", ""}}));
  data.set("grid_link", visit.link_with({{"view", "grid"}}));
  if (visit.field("view") == "grid") {
    data.set("grid", grid_data(visit, folder.items, holders));
  }
  data.set("history_link", history_link(visit));
  data.set("archive_link", visit.link_at_revision(join_path("archive", visit.path())));
  if (visit.resolved().is_branch && visit.may_write_to(visit.path())) {
    data.set("upload", Data{{"path", url_escape_path(visit.path())},
                            {"branch", visit.resolved().branch},
                            {"is_folder", true}});
  }
  link_next_offset(visit, folder.items.size(), folder.total);
  if (const api::Item* readme = find_readme(folder.items)) {
    data.set("readme", readme_data(visit, *readme));
  }
  return data;
}

Html activity_chart(const api::Statistics::Reply& statistics) {
  std::vector<Bar> bars;
  for (const std::uint64_t count : statistics.weeks) {
    const auto weeks_back = static_cast<std::int64_t>(statistics.weeks.size() - 1 - bars.size());
    bars.push_back({fmt::format("{} in the week to {}", count_of(count, "revision"),
                                iso_date(statistics.end - weeks_back * 7 * api::kDaySeconds)),
                    count});
  }
  return bar_chart(bars, "Revisions in each week of a year");
}

}  // namespace

Response overview_page(Visit& visit) {
  constexpr std::uint64_t kRevisionsShown = 5;
  const auto statistics = visit.call(api::Statistics{});
  const auto latest =
      visit.call(api::Log{.revision = visit.revision(), .limit = kRevisionsShown}).revisions;
  Data data = folder_data(visit, browse_requested_path(visit));
  nymph::Array branches = data.find("refs")->as<nymph::Array>();
  std::erase_if(branches,
                [](const nymph::Value& ref) { return ref.as<Data>().find("is_tag")->as<bool>(); });
  branches.resize(std::min<std::size_t>(branches.size(), 2 * kRevisionsShown));
  data.set("branches", std::move(branches));
  data.set("url", visit.site.url + '/' + visit.collection());
  data.set("revisions", rows_of(latest, [&](const api::Revision& revision) {
             return revision_row(visit.collection(), revision);
           }));
  data.set("revision_count", count_of(statistics.revisions, "revision"));
  data.set("shows_size", statistics.stored_bytes != 0);
  data.set("stored", human_bytes(statistics.stored_bytes));
  data.set("committed", human_bytes(statistics.committed_bytes));
  data.set("stored_bytes", statistics.stored_bytes);
  data.set("committed_bytes", statistics.committed_bytes);
  data.set("chart_html", activity_chart(statistics).markup());
  data.set("chart_end", iso_date(statistics.end));
  return visit.page("overview", "Overview", std::move(data));
}

Response files_page(Visit& visit) {
  const api::Browse::Reply found = browse_requested_path(visit);
  if (found.file) {
    return file_page(visit, *found.file, found.changed);
  }
  return visit.page("folder", visit.path().empty() ? "Files" : printable(visit.path()),
                    folder_data(visit, found));
}

Response find_page(Visit& visit) {
  const auto found =
      visit.call(api::FindFiles{visit.revision(), visit.field("q"), visit.number("offset")});
  link_next_offset(visit, found.paths.size(), found.total);
  Data data = location_data(visit);
  data.set("q", visit.field("q"));
  data.set(
      "found", rows_of(found.paths, [&](const std::string& path) {
        return Data{{"name", printable(path)}, {"link", visit.link_at_revision("files/" + path)}};
      }));
  return visit.page("find", "Go to file", std::move(data));
}

}  // namespace flr::web
