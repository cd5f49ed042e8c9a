#include "fcgi/api/board.h"

#include <algorithm>

#include "fcgi/api/list_json.h"
#include "lib/remote/documentation.h"

namespace flr::web {

api::ListNotes notes_request(Visit& visit) {
  const std::string tag = visit.field("tag");
  return {.revision = visit.revision(),
          .paths = visit.paths(),
          .tags = tag.empty() ? std::vector<std::string>() : std::vector{tag},
          .owner = visit.field("owner"),
          .closed = visit.flag("closed"),
          .offset = visit.number("offset"),
          .limit = visit.number("limit")};
}

std::vector<api::CommentMatch> requested_matches(Visit& visit) {
  auto page = visit.call(
      api::SearchComments{visit.revision(), visit.field("q"), visit.paths(), visit.field("after")});
  visit.next_page = page.next.empty() ? "" : visit.link_with({{"after", page.next}});
  return std::move(page.matches);
}

std::string docs_markdown(Visit& visit) {
  constexpr std::size_t kFilesPerPage = 40;
  constexpr std::uint64_t kBytesPerPage = 512 << 10;
  const std::vector<Change> files = remote::source_files(
      visit.session(), visit.revision(), visit.paths(), visit.number("offset") + kFilesPerPage + 1);
  const std::size_t first = std::min<std::uint64_t>(visit.number("offset"), files.size());
  std::size_t count = 0;
  for (std::uint64_t bytes = 0;
       first + count < files.size() && count < kFilesPerPage && bytes < kBytesPerPage; ++count) {
    bytes += files[first + count].after->size;
  }
  link_next_offset(visit, count, files.size());
  std::string markdown;
  remote::write_documentation(
      visit.session(), std::span(files).subspan(first, count),
      [&](const Change& /*file*/, const std::string& text) { markdown += text; });
  return markdown;
}

Value get_notes(Visit& visit) {
  return list_json(visit, notes_request(visit));
}

Value get_note_history(Visit& visit) {
  Observer nobody;
  return json_of(
      remote::when_indexed(visit.session(), api::NoteStory{visit.field("id")}, nobody).steps);
}

Value get_planned(Visit& visit) {
  return list_json(visit, api::ListPlans{visit.revision(), visit.paths()});
}

Value get_stale(Visit& visit) {
  return list_json(visit, api::ListStale{visit.revision(), visit.paths(), visit.flag("dismissed")});
}

Value patch_stale(Visit& visit) {
  visit.call(api::DismissStale{visit.revision(), visit.required("path"), visit.number("line"),
                               !visit.required_flag("dismissed")});
  return Data();
}

Value get_search(Visit& visit) {
  return json_of(requested_matches(visit));
}

Value get_docs(Visit& visit) {
  return Data{{"markdown", docs_markdown(visit)}};
}

}  // namespace flr::web
