// The handlers of the pages in routes.cpp, grouped by the file that defines them.
#pragma once

#include "fcgi/visit.h"

namespace flr::web {

// static_files.cpp
Response health_page(Visit& visit);
Response static_file(Visit& visit);
Response openapi_file(Visit& visit);

// monitoring.cpp
Response ready_page(Visit& visit);
Response metrics_page(Visit& visit);

// client_downloads.cpp
Response client_download(Visit& visit);
// For parts/client_downloads.html.
Data client_downloads_data(const Site& site);

// account.cpp
Response login_page(Visit& visit);
Response log_in(Visit& visit);
Response log_out(Visit& visit);
Response invitation_page(Visit& visit);
Response accept_invitation(Visit& visit);
Response account_page(Visit& visit);

// admin.cpp
Response admin_page(Visit& visit);
Response user_page(Visit& visit);
Response audit_page(Visit& visit);

// settings.cpp
Response settings_page(Visit& visit);
Response access_page(Visit& visit);

// usage.cpp
Response usage_page(Visit& visit);

// home.cpp
Response home_page(Visit& visit);

// folder.cpp
Response overview_page(Visit& visit);
Response files_page(Visit& visit);
Response find_page(Visit& visit);

// file.cpp
// Not a route: files_page() calls it for a file. `changed` is the revision that last changed it.
Response file_page(Visit& visit, const Entry& file, const std::optional<api::Revision>& changed);
Response blame_page(Visit& visit);
// Not a route: renders the Markdown file at `path`, with relative links that lead to the
// collection's files. Returns nullopt if the text is too large or too complex for that.
std::optional<std::string> formatted_markdown(const Visit& visit, const std::string& path,
                                              std::string_view text);

// downloads.cpp
Response raw_file(Visit& visit);
Response folder_archive(Visit& visit);

// previews.cpp
Response thumbnail_file(Visit& visit);
Response converted_file(Visit& visit);

// edit.cpp
Response edit_page(Visit& visit);

// live.cpp
Response activity_page(Visit& visit);
Response activity_events(Visit& visit);
Response collection_edition(Visit& visit);
Response inbox_edition(Visit& visit);
// Not a route: makes the page that `data` is for update itself. For the inbox, call it before
// reading that. The page stops updating when `basis` would change, and asks to be reloaded instead.
void make_live(Visit& visit, Data& data, const std::string& basis = "");

// code_search.cpp
Response grep_page(Visit& visit);

// history.cpp
Response log_page(Visit& visit);
Response branches_page(Visit& visit);

// changes.cpp
Response revision_page(Visit& visit);
Response compare_page(Visit& visit);

// board.cpp
Response notes_page(Visit& visit);
Response note_history_page(Visit& visit);
Response planned_page(Visit& visit);
Response stale_page(Visit& visit);
Response search_page(Visit& visit);
Response docs_page(Visit& visit);

// reviews.cpp
Response reviews_page(Visit& visit);
Response inbox_page(Visit& visit);

// review.cpp
Response review_page(Visit& visit);

// webhooks.cpp
Response webhooks_page(Visit& visit);
Response deliveries_page(Visit& visit);

// teamwork.cpp
Response locks_page(Visit& visit);
Response discussions_page(Visit& visit);

}  // namespace flr::web
