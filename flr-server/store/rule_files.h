// Reads the rule files of a revision: .flrattributes, .flrcomments and the ignore files.
#pragma once

#include "flr-server/store/store.h"
#include "lib/comments/settings.h"

namespace flr::server {

// Answers flr.ruleFiles. Returns .flrcomments, every .flrattributes, and the ignore files in the
// folders above those of `view`, which a partial working copy lacks. Files that are too large,
// purged or not text are left out.
std::vector<api::RuleFile> rule_files(Store& store, std::uint64_t revision,
                                      const std::vector<std::string>& view);

// The attributes and comment settings that are in force in a revision.
comments::Settings settings_at(Store& store, std::uint64_t revision);

// Throws kInvalid if these changes add a .flrattributes or .flrcomments that cannot be parsed. A
// rule that was silently skipped would protect nothing.
void check_rule_files(Store& store, const std::vector<Change>& changes);

}  // namespace flr::server
