// The comment board: notes, planned functions, stale comments, search and documentation.
#include <fmt/format.h>

#include "fcgi/api/board.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/markdown.h"
#include "fcgi/views/note_row.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"
#include "lib/web/charts.h"

namespace flr::web {
namespace {

constexpr std::uint64_t kRowsPerPage = 100;

// Fills parts/board.html. "scope" is the query that keeps the revision and folder between its tabs.
Data board_data(Visit& visit) {
  Data data = location_data(visit);
  data.set("is_board", true);
  data.set("folder", visit.path());
  data.set("scope", visit.link("", {{"rev", visit.field("rev")}, {"path", visit.path()}})
                        .substr(visit.link("").size()));
  return data;
}

// The start of a row that points at a line: "PATH:LINE" and its link.
Data line_row(Visit& visit, const std::string& path, std::uint64_t line) {
  return {{"place", fmt::format("{}:{}", printable(path), line)},
          {"link", line_link(visit.collection(), visit.field("rev"), path, line)}};
}

Html trend_chart(const api::SumUpNotes::Reply& sums) {
  std::vector<Bar> bars;
  bars.reserve(sums.periods.size());
  for (const api::NotePeriod& period : sums.periods) {
    bars.push_back({fmt::format("{} opened and {} closed from {}", period.opened, period.closed,
                                iso_date(period.start)),
                    period.opened, period.closed});
  }
  return bar_chart(bars, "Notes opened and closed over time");
}

nymph::Array filter_options(const std::vector<api::NoteCount>& counts, const std::string& chosen) {
  return rows_of(counts, [&](const api::NoteCount& each) {
    return Data{{"name", each.name},
                {"count", std::to_string(each.open)},
                {"is_chosen", folded(each.name) == folded(chosen)}};
  });
}

}  // namespace

Response notes_page(Visit& visit) {
  api::ListNotes request = notes_request(visit);
  request.limit = kRowsPerPage;
  const auto notes = visit.call(request);
  const auto sums = visit.call(api::SumUpNotes{request});
  link_next_offset(visit, notes.items.size(), notes.total);
  Data data = board_data(visit);
  data.set("notes", rows_of(notes.items, [&](const api::NoteInfo& note) {
             return note_row(visit.collection(), visit.field("rev"), note);
           }));
  data.set("tags", filter_options(sums.tags, visit.field("tag")));
  data.set("owners", filter_options(sums.owners, visit.field("owner")));
  data.set("closed", request.closed);
  data.set("open_count", std::to_string(sums.open));
  data.set("closed_count", std::to_string(sums.closed));
  data.set("open_link", visit.link_with({{"closed", ""}, {"offset", ""}}));
  data.set("closed_link", visit.link_with({{"closed", "1"}, {"offset", ""}}));
  if (!sums.periods.empty()) {
    data.set("chart", Data{{"bars_html", trend_chart(sums).markup()},
                           {"start", iso_date(sums.periods.front().start)},
                           {"end", iso_date(sums.periods.back().start)}});
  }
  return visit.page("notes", "Notes", std::move(data));
}

Response note_history_page(Visit& visit) {
  const auto steps = visit.call(api::NoteStory{visit.field("id")}).steps;
  const auto step_row = [&](const api::NoteStep& step) {
    const bool is_gone = closes_note(step.event);
    Data row = note_row(visit.collection(), std::to_string(step.revision), step.note);
    row.set("event", step.event == comments::NoteEventKind::kRemoved ? "went with its code"
                                                                     : name_of(step.event));
    row.set("revision", step.revision);
    row.set("branch", step.branch);
    row.set("author", step.author);
    row.set("time", time_data(step.time));
    row.set("is_gone", is_gone);
    return row;
  };
  Data data = board_data(visit);
  data.set("id", visit.field("id"));
  data.set("steps", rows_of(steps, step_row));
  return visit.page("note_history", "Note " + visit.field("id"), std::move(data));
}

Response planned_page(Visit& visit) {
  const auto plans = visit.call(
      api::ListPlans{visit.revision(), visit.paths(), visit.number("offset"), kRowsPerPage});
  link_next_offset(visit, plans.items.size(), plans.total);
  Data data = board_data(visit);
  data.set("plans", rows_of(plans.items, [&](const api::PlanInfo& plan) {
             Data row = line_row(visit, plan.path, plan.line);
             row.set("name", plan.name);
             row.set("since", plan.since);
             return row;
           }));
  data.set("written", std::to_string(plans.written));
  data.set("ever_planned", plans.written + plans.total);
  return visit.page("planned", "Planned functions", std::move(data));
}

Response stale_page(Visit& visit) {
  const bool dismissed = visit.flag("dismissed");
  const auto stale = visit.call(api::ListStale{visit.revision(), visit.paths(), dismissed,
                                               visit.number("offset"), kRowsPerPage});
  link_next_offset(visit, stale.items.size(), stale.total);
  Data data = board_data(visit);
  data.set("comments", rows_of(stale.items, [&](const api::StaleInfo& comment) {
             Data row = line_row(visit, comment.path, comment.line);
             row.set("names", fmt::format("{}", fmt::join(comment.names, ", ")));
             row.set("since", comment.revisions.at(0));
             row.set("action", visit.link("stale", {{"rev", std::to_string(visit.revision())},
                                                    {"path", comment.path},
                                                    {"line", std::to_string(comment.line)},
                                                    {"dismissed", dismissed ? "0" : "1"}}));
             return row;
           }));
  data.set("dismissed", dismissed);
  data.set("other_link", visit.link_with({{"dismissed", dismissed ? "" : "1"}, {"offset", ""}}));
  return visit.page("stale", "Stale comments", std::move(data));
}

Response search_page(Visit& visit) {
  Data data = board_data(visit);
  data.set("q", visit.field("q"));
  if (!trim(search_words(visit.field("q"))).empty()) {
    data.set("matches", rows_of(requested_matches(visit), [&](const api::CommentMatch& match) {
               Data row = line_row(visit, match.path, match.line);
               row.set("text", match.text);
               return row;
             }));
  }
  return visit.page("search", "Search in comments", std::move(data));
}

Response docs_page(Visit& visit) {
  Data data = board_data(visit);
  const std::string markdown = docs_markdown(visit);
  // Each file's section is rendered alone, so that none is cut off at kMaxMarkdownBytes.
  std::string html;
  for (std::size_t start = 0, end = 0; start < markdown.size(); start = end) {
    end = std::min(markdown.find("\n##", start + 1), markdown.size());
    html += rendered_markdown(visit, "", std::string_view(markdown).substr(start, end - start));
  }
  data.set("docs_html", std::move(html));
  return visit.page("docs", "Documentation", std::move(data));
}

}  // namespace flr::web
