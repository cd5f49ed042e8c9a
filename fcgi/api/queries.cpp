// Reads a request's fields and fetches what they ask for, for both a page and its API route.
#include <algorithm>

#include "fcgi/api/api.h"
#include "fcgi/views/paging.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"
#include "lib/remote/reading.h"

namespace flr::web {
namespace {

// Returns the start and end of the time in a field; a date stands for the whole day. Returns
// nullopt if the field is empty.
std::optional<std::pair<std::int64_t, std::int64_t>> time_field(const Visit& visit,
                                                                std::string_view name) {
  const auto span = parse_time(visit.trimmed(name));
  if (!span && !visit.trimmed(name).empty()) {
    throw Error(Code::kInvalid, quote(visit.field(name)) + " is not a time", "",
                "write it as 2026-03-01");
  }
  return span;
}

// Splits a search at its blanks, except for those between double quotes.
std::vector<std::string> words_and_phrases(std::string_view search) {
  std::vector<std::string> terms;
  bool is_quoted = false;
  for (const std::string_view piece : split(search, '"')) {
    for (const std::string_view term : is_quoted ? std::vector{piece} : split(piece, ' ')) {
      if (!trim(term).empty()) {
        terms.emplace_back(trim(term));
      }
    }
    is_quoted = !is_quoted;
  }
  return terms;
}

}  // namespace

api::Grep::Reply requested_lines(Visit& visit) {
  constexpr std::uint64_t kLinesPerPage = 200;
  constexpr int kMaxCalls = 4;
  remote::require_path(visit.session(), visit.revision(), visit.path());
  api::Grep request{.revision = visit.revision(),
                    .pattern = visit.required("q"),
                    .ignores_case = visit.flag("ignore_case"),
                    .is_fixed = !visit.flag("regex"),
                    .paths = visit.paths(),
                    .cuts_lines = true,
                    .after = visit.field("after")};

  // Each call searches only for a moment, so filling one page may take several.
  api::Grep::Reply found;
  for (int calls = 0; calls == 0 || (calls < kMaxCalls && !request.after.empty() &&
                                     found.matches.size() < kLinesPerPage);
       ++calls) {
    request.limit = kLinesPerPage - found.matches.size();
    api::Grep::Reply page = visit.call(request);
    std::ranges::move(page.matches, std::back_inserter(found.matches));
    std::ranges::move(page.skipped, std::back_inserter(found.skipped));
    request.after = page.next;
  }
  if (!request.after.empty()) {
    link_next_page(visit, "after", request.after);
  }
  return found;
}

std::uint64_t revision_number(Visit& visit, const std::string& rev) {
  return visit.call(api::Resolve{std::string(trim(rev))}).revision.number;
}

api::Log log_request(Visit& visit) {
  const auto since = time_field(visit, "since");
  const auto until = time_field(visit, "until");
  return {.revision = visit.revision(),
          .path = visit.path(),
          .before = visit.number("before"),
          .limit = visit.number("limit"),
          .all_branches = visit.flag("all"),
          .author = visit.trimmed("author"),
          .since = since ? std::optional(since->first) : std::nullopt,
          .until = until ? std::optional(until->second) : std::nullopt,
          .full_history = visit.flag("full"),
          .words = words_and_phrases(visit.field("q")),
          .without = visit.trimmed("without").empty()
                         ? 0
                         : revision_number(visit, visit.field("without"))};
}

DiffView requested_view(const Visit& visit) {
  const std::string name = visit.field("view");
  const DiffView view = from_name<DiffView>(name).value_or(DiffView::kUnified);
  // from_name() ignores letter case, but the values in an address do not.
  return name_of(view) == name ? view : DiffView::kUnified;
}

comments::Part requested_part(const Visit& visit) {
  switch (requested_view(visit)) {
    case DiffView::kComments:
      return comments::Part::kComments;
    case DiffView::kCode:
      return comments::Part::kCode;
    default:
      return comments::Part::kAll;
  }
}

Entry requested_file(Visit& visit) {
  const std::optional<Entry> file =
      remote::file_at(visit.session(), visit.revision(), visit.path());
  if (!file) {
    throw Error(Code::kNotFound, quote(visit.path()) + " is a folder", "", "name a file in it");
  }
  return *file;
}

remote::Blame requested_blame(Visit& visit) {
  remote::Contents contents(visit.session());
  return remote::blame_file(visit.session(), contents,
                            {.revision = visit.revision(),
                             .path = visit.path(),
                             .patience = std::chrono::seconds(20),
                             .memory = &visit.site.blames,
                             .sight = visit.opened().sight});
}

Comparison requested_comparison(Visit& visit) {
  const std::uint64_t from = revision_number(visit, visit.required("from"));
  const std::uint64_t to = revision_number(visit, visit.field("to"));
  if (!visit.flag("merge_base")) {
    return {from, to, from};
  }
  const std::vector<std::uint64_t> bases = visit.call(api::MergeBases{{from}, {to}}).bases;
  return {bases.empty() ? 0 : bases.front(), to, from};
}

remote::ChangeList requested_changes(Visit& visit, std::uint64_t from, std::uint64_t to,
                                     std::size_t limit) {
  return remote::list_changes(visit.session(), {.from = from,
                                                .to = to,
                                                .only = visit.field("file"),
                                                .after = visit.field("after"),
                                                .limit = limit});
}

std::uint64_t bytes_to_compare(const Change& change) {
  if (!needs_content(change)) {
    return 0;
  }
  return change.before.value_or(Entry()).size + change.after.value_or(Entry()).size;
}

Value audit_entries(Visit& visit) {
  constexpr std::uint64_t kEntriesPerPage = 100;
  const api::Audit page{visit.number("before"),
                        visit.number("limit") == 0 ? kEntriesPerPage : visit.number("limit")};
  const auto entries =
      (visit.collection().empty() ? visit.call(api::SiteAudit{page}) : visit.call(page)).entries;
  if (entries.size() >= std::min(page.limit, kEntriesPerPage)) {
    link_next_page(visit, "before", std::to_string(entries.back().number));
  }
  return json_of(entries);
}

}  // namespace flr::web
