// The pages that the route table names. Each group is in the file of its comment.
#pragma once

#include "fcgi/visit.h"

namespace flr::web {

// basics.cpp
Response health_page(Visit& visit);
Response static_file(Visit& visit);
Response openapi_file(Visit& visit);

// account.cpp
Response login_page(Visit& visit);
Response log_in(Visit& visit);
Response log_out(Visit& visit);
Response account_page(Visit& visit);
Response new_token_page(Visit& visit);

// admin.cpp
Response admin_page(Visit& visit);
Response settings_page(Visit& visit);
Response audit_page(Visit& visit);

// home.cpp
Response home_page(Visit& visit);

// folder.cpp
Response overview_page(Visit& visit);
Response files_page(Visit& visit);
Response find_page(Visit& visit);

// file.cpp
Response file_page(Visit& visit, const Entry& file, const std::optional<api::Revision>& changed);
Response blame_page(Visit& visit);
// With its relative links leading to the collection's files.
std::string rendered_markdown(const Visit& visit, const std::string& path, std::string_view text);

// downloads.cpp
Response raw_file(Visit& visit);
Response folder_archive(Visit& visit);

// history.cpp
Response log_page(Visit& visit);
Response branches_page(Visit& visit);

// changes.cpp
Response revision_page(Visit& visit);
Response compare_page(Visit& visit);

// board.cpp
Response notes_page(Visit& visit);
Response story_page(Visit& visit);
Response planned_page(Visit& visit);
Response stale_page(Visit& visit);
Response search_page(Visit& visit);
Response docs_page(Visit& visit);

// teamwork.cpp
Response locks_page(Visit& visit);
Response discussions_page(Visit& visit);

}  // namespace flr::web
