// Telling what a change does to notes, plans and comments.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flr-client/workcopy/remark.h"
#include "lib/nymph/value.h"

namespace flr::client {

// "TODO(kim): the text". Not yet safe to print.
std::string note_phrase(std::string_view tag, std::string_view owner, std::string_view text);
// "opens TODO: the text", "plans flush()", and so on. The same.
std::string remark_phrase(const Remark& remark);
// For `flr status` and `flr commit`.
void print_remarks(const std::optional<std::vector<Remark>>& remarks);
nymph::Struct remark_json(const Remark& remark);
nymph::Value remarks_json(const std::optional<std::vector<Remark>>& remarks);

// A commit message that says it. Empty if there is nothing to say.
std::string draft_message(const std::vector<Remark>& remarks);

}  // namespace flr::client
