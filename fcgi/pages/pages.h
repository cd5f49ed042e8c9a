// The handlers that the route table names, and the pieces that several of them share.
#pragma once

#include "fcgi/visit.h"

namespace flr::web {

// basics.cpp
Response health_page(Visit& visit);
Response static_file(Visit& visit);

// login.cpp
Response login_page(Visit& visit);
Response log_in(Visit& visit);
Response log_out(Visit& visit);

// collections.cpp
Response home_page(Visit& visit);
Response overview_page(Visit& visit);

// files.cpp
Response files_page(Visit& visit);
Response raw_file(Visit& visit);
nymph::Array folder_rows(Visit& visit, const std::string& folder,
                         const std::vector<api::Item>& items);

// history.cpp
Response log_page(Visit& visit);
nymph::Struct revision_row(const Visit& visit, const api::Revision& revision);

// revision.cpp
Response revision_page(Visit& visit);

// api.cpp
Response json_response(const nymph::Value& value);
Response collections_json(Visit& visit);
Response log_json(Visit& visit);

}  // namespace flr::web
