#include "fcgi/api/board.h"

#include <algorithm>

#include "fcgi/api/docs_page.h"
#include "fcgi/api/list_json.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/remote/documentation.h"
#include "lib/remote/reading.h"

namespace flr::web {
namespace {

void require_board_folder(Visit& visit) {
  for (const std::string& folder : board_paths(visit)) {
    remote::require_path(visit.session(), visit.revision(), folder);
  }
}

// Throws kNotFound instead of returning an empty list for a folder that does not exist.
Value unless_folder_is_missing(Visit& visit, Value list) {
  if (list.as<nymph::Array>().empty()) {
    require_board_folder(visit);
  }
  return list;
}

}  // namespace

std::string board_folder(const Visit& visit) {
  const std::string typed = visit.trimmed("path");
  std::string folder;
  for (const std::string_view name : split(typed, '/')) {
    if (!name.empty() && name != ".") {
      folder = join_path(folder, name);
    }
  }
  return folder;
}

std::vector<std::string> board_paths(const Visit& visit) {
  const std::string folder = board_folder(visit);
  return folder.empty() ? std::vector<std::string>() : std::vector{folder};
}

bool lacks_board_folder(Visit& visit) {
  const std::string folder = board_folder(visit);
  if (!is_valid_path(folder)) {
    return !folder.empty();
  }
  const std::uint64_t revision = visit.revision();
  try {
    remote::require_path(visit.session(), revision, folder);
    return false;
  } catch (const Error& error) {
    if (error.code() != Code::kNotFound) {
      throw;
    }
    return true;
  }
}

api::ListNotes notes_request(Visit& visit) {
  const std::string tag = visit.trimmed("tag");
  return {.revision = visit.revision(),
          .paths = board_paths(visit),
          .tags = tag.empty() ? std::vector<std::string>() : std::vector{tag},
          .owner = visit.trimmed("owner"),
          .closed = visit.flag("closed"),
          .offset = visit.number("offset"),
          .limit = visit.number("limit")};
}

api::ListPlans plans_request(Visit& visit) {
  return {.revision = visit.revision(),
          .paths = board_paths(visit),
          .offset = visit.number("offset"),
          .lists_written = visit.flag("written")};
}

std::vector<api::CommentMatch> requested_matches(Visit& visit) {
  constexpr std::uint64_t kMatchesPerPage = 100;
  auto page = visit.call(api::SearchComments{visit.revision(), visit.field("q"), board_paths(visit),
                                             visit.field("after"), kMatchesPerPage});
  if (!page.next.empty()) {
    link_next_page(visit, "after", page.next);
  }
  return std::move(page.matches);
}

Value get_notes(Visit& visit) {
  return unless_folder_is_missing(visit, list_json(visit, notes_request(visit)));
}

Value get_note_history(Visit& visit) {
  Observer nobody;
  return json_of(
      remote::when_indexed(visit.session(), api::NoteStory{visit.field("id")}, nobody).steps);
}

Value get_planned(Visit& visit) {
  return unless_folder_is_missing(visit, list_json(visit, plans_request(visit)));
}

Value get_stale(Visit& visit) {
  const api::ListStale request{visit.revision(), board_paths(visit), visit.flag("dismissed")};
  return unless_folder_is_missing(visit, list_json(visit, request));
}

Value patch_stale(Visit& visit) {
  visit.call(api::DismissStale{visit.revision(), visit.required("path"), visit.number("line"),
                               !visit.required_flag("dismissed")});
  visit.confirm(visit.flag("dismissed") ? "The flag is dismissed." : "The flag is restored.");
  return Data();
}

Value get_search(Visit& visit) {
  return unless_folder_is_missing(visit, json_of(requested_matches(visit)));
}

Value get_docs(Visit& visit) {
  std::string markdown;
  for (const comments::FileDocs& docs : read_docs_page(visit, board_paths(visit))) {
    markdown += remote::markdown_section(docs);
  }
  if (markdown.empty()) {
    require_board_folder(visit);
  }
  return Data{{"markdown", std::move(markdown)}};
}

}  // namespace flr::web
