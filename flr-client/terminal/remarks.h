// Telling what a change does to notes, plans and comments.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flr-client/workcopy/remark.h"
#include "lib/nymph/value.h"

namespace flr::client {

// As in "TODO(kim): the text". The caller must make it printable.
std::string note_phrase(std::string_view tag, std::string_view owner, std::string_view text);
// As in "opens TODO: the text" or "plans flush()". The caller must make it printable.
std::string remark_phrase(const Remark& remark);
// For `flr status` and `flr commit`.
void print_remarks(const std::optional<std::vector<Remark>>& remarks);
nymph::Struct remark_json(const Remark& remark);
nymph::Value remarks_json(const std::optional<std::vector<Remark>>& remarks);

// Drafts a commit message from the remarks. Empty if there is nothing to say.
std::string draft_message(const std::vector<Remark>& remarks);

}  // namespace flr::client
