// The comment board: notes, planned functions, stale comments, search and documentation.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "fcgi/api/board.h"
#include "fcgi/api/docs_page.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/comment_html.h"
#include "fcgi/views/note_row.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"
#include "lib/comments/notes.h"
#include "lib/os/clock.h"
#include "lib/web/charts.h"

namespace flr::web {
namespace {

constexpr std::uint64_t kRowsPerPage = 100;

// Fills parts/board.html. "scope" is the query that keeps the revision and folder between its tabs.
Data board_data(Visit& visit) {
  const std::string folder = board_folder(visit);
  Data data = location_data(visit);
  data.set("is_board", true);
  data.set("folder", folder);
  data.set("scope", visit.link("", {{"rev", visit.field("rev")}, {"path", folder}})
                        .substr(visit.link("").size()));
  data.set("whole_link", visit.link_with({{"path", ""}, {"offset", ""}, {"after", ""}}));
  return data;
}

// Sets the list `key`. If it has no rows, also sets the one flag that says why: "is_empty", or one
// of those in parts/board_reason.html. Call it after the link to the next page has been set.
void set_board_list(Visit& visit, Data& data, const char* key, nymph::Array rows) {
  if (rows.empty() && !visit.next_page.empty()) {
    data.set("is_unfinished", true);
  } else if (rows.empty() && lacks_board_folder(visit)) {
    data.set("is_folder_missing", true);
  } else if (rows.empty() && (visit.number("offset") > 0 || !visit.field("after").empty())) {
    data.set("is_past_end", true);
  } else {
    data.set("is_empty", rows.empty());
  }
  data.set(key, std::move(rows));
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

// The options of a filter. What was chosen is always among them, so that the form shows it.
nymph::Array filter_options(const std::vector<api::NoteCount>& counts, const std::string& chosen,
                            bool counts_closed) {
  const std::vector<std::string> names = comments::owners_in(folded(chosen));
  bool is_listed = chosen.empty();
  nymph::Array options = rows_of(counts, [&](const api::NoteCount& each) {
    const bool is_chosen = names == std::vector{folded(each.name)};
    is_listed |= is_chosen;
    return Data{
        {"name", each.name},
        {"label", fmt::format("{} ({})", each.name, counts_closed ? each.closed : each.open)},
        {"is_chosen", is_chosen}};
  });
  if (!is_listed) {
    options.emplace_back(Data{{"name", chosen}, {"label", chosen}, {"is_chosen", true}});
  }
  return options;
}

Data documented_file(Visit& visit, const comments::FileDocs& docs) {
  const auto link = [&](std::size_t line) {
    return line_link(visit.collection(), visit.field("rev"), docs.path, line);
  };
  const std::string anchor = url_escape_path(docs.path);
  std::map<std::size_t, std::size_t> sections_by_line;
  const auto section_row = [&](const comments::DocSection& section) {
    const std::size_t earlier = sections_by_line[section.line]++;
    return Data{{"anchor", fmt::format("{}:{}{}", anchor, section.line,
                                       earlier == 0 ? "" : fmt::format(".{}", earlier))},
                {"signature", section.signature},
                {"name", section.full_name},
                {"is_member", section.is_member},
                {"is_planned", section.is_planned},
                {"line", section.line},
                {"link", link(section.line)},
                {"comment_html", doc_blocks_html(section.blocks).markup()}};
  };
  return {{"anchor", anchor + ":0"},
          {"path", printable(docs.path)},
          {"link", link(0)},
          {"introduction_html", doc_blocks_html(docs.introduction).markup()},
          {"sections", rows_of(docs.sections, section_row)}};
}

}  // namespace

Response notes_page(Visit& visit) {
  api::ListNotes request = notes_request(visit);
  request.limit = kRowsPerPage;
  const auto notes = visit.call(request);
  const auto sums = visit.call(api::SumUpNotes{request});
  link_next_offset(visit, notes.items.size(), notes.total);
  Data data = board_data(visit);
  set_board_list(visit, data, "notes", rows_of(notes.items, [&](const api::NoteInfo& note) {
                   return note_row(visit.collection(), visit.field("rev"), note);
                 }));
  data.set("tags", filter_options(sums.tags, visit.trimmed("tag"), request.closed));
  data.set("owners", filter_options(sums.owners, request.owner, request.closed));
  data.set("is_filtered",
           !request.tags.empty() || !request.owner.empty() || !request.paths.empty());
  data.set("unfiltered_link", visit.link_with({{"tag", ""}, {"owner", ""}, {"path", ""}}));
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
  std::vector<api::NoteStep> steps = visit.call(api::NoteStory{visit.trimmed("id")}).steps;
  const std::size_t total = steps.size();
  const std::size_t skipped = std::min<std::size_t>(visit.number("offset"), total);
  steps.erase(steps.begin(), steps.begin() + static_cast<std::ptrdiff_t>(skipped));
  steps.resize(std::min<std::size_t>(steps.size(), kRowsPerPage));
  link_next_offset(visit, steps.size(), total);
  const auto step_row = [&](const api::NoteStep& step) {
    const bool is_gone = closes_note(step.event) || step.event == comments::NoteEventKind::kJoined;
    Data row = note_row(visit.collection(), std::to_string(step.revision), step.note);
    row.set("event", phrase_of(step.event));
    row.set("revision", step.revision);
    row.set("branch", step.branch);
    row.set("author", step.author);
    row.set("time", time_data(step.time));
    row.set("is_gone", is_gone);
    return row;
  };
  Data data = board_data(visit);
  data.set("id", visit.field("id"));
  set_board_list(visit, data, "steps", rows_of(steps, step_row));
  return visit.page("note_history", "Note " + visit.field("id"), std::move(data));
}

Response planned_page(Visit& visit) {
  api::ListPlans request = plans_request(visit);
  request.limit = kRowsPerPage;
  const auto plans = visit.call(request);
  link_next_offset(visit, plans.items.size(), plans.total);
  Data data = board_data(visit);
  set_board_list(visit, data, "plans", rows_of(plans.items, [&](const api::PlanInfo& plan) {
                   Data row = line_row(visit, plan.path, plan.line);
                   row.set("name", plan.full_name);
                   row.set("since", plan.since);
                   return row;
                 }));
  data.set("written", std::to_string(plans.written));
  data.set("ever_planned", plans.written + plans.planned);
  data.set("planned", std::to_string(plans.planned));
  data.set("lists_written", request.lists_written);
  data.set("planned_link", visit.link_with({{"written", ""}, {"offset", ""}}));
  data.set("written_link", visit.link_with({{"written", "1"}, {"offset", ""}}));
  return visit.page("planned", "Planned functions", std::move(data));
}

Response stale_page(Visit& visit) {
  const bool dismissed = visit.flag("dismissed");
  const auto stale = visit.call(api::ListStale{visit.revision(), board_paths(visit), dismissed,
                                               visit.number("offset"), kRowsPerPage});
  link_next_offset(visit, stale.items.size(), stale.total);
  Data data = board_data(visit);
  std::map<std::string, bool> may_dismiss;
  set_board_list(visit, data, "comments", rows_of(stale.items, [&](const api::StaleInfo& comment) {
                   Data row = line_row(visit, comment.path, comment.line);
                   if (!may_dismiss.contains(comment.path)) {
                     may_dismiss[comment.path] = visit.may_write_to(comment.path);
                   }
                   row.set("may_dismiss", may_dismiss[comment.path]);
                   row.set("text", comment.text);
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
  const bool is_asked = !trim(search_words(visit.field("q"))).empty();
  const auto matches = is_asked ? requested_matches(visit) : std::vector<api::CommentMatch>();
  data.set("q", visit.trimmed("q"));
  data.set("is_asked", is_asked);
  set_board_list(visit, data, "matches", rows_of(matches, [&](const api::CommentMatch& match) {
                   Data row = line_row(visit, match.path, match.line);
                   row.set("text_html", match_html(match).markup());
                   return row;
                 }));
  return visit.page("search", "Search in comments", std::move(data));
}

Response docs_page(Visit& visit) {
  Data data = board_data(visit);
  const auto files = lacks_board_folder(visit) ? std::vector<comments::FileDocs>()
                                               : read_docs_page(visit, board_paths(visit));
  set_board_list(visit, data, "files", rows_of(files, [&](const comments::FileDocs& docs) {
                   return documented_file(visit, docs);
                 }));
  return visit.page("docs", "Documentation", std::move(data));
}

}  // namespace flr::web
