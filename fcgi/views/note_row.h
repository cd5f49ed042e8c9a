// The data for parts/note_row.html, which the comment board and the home page share.
#pragma once

#include <string>

#include "lib/api/comment_calls.h"
#include "lib/web/data.h"

namespace flr::web {

Data note_row(const std::string& collection, const std::string& rev, const api::NoteInfo& note);

}  // namespace flr::web
