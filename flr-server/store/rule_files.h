// The .flrattributes, .flrcomments and ignore files of a revision.
#pragma once

#include "flr-server/store/store.h"
#include "lib/comments/settings.h"

namespace flr::server {

// As flr.ruleFiles describes.
std::vector<api::RuleFile> rule_files(Store& store, std::uint64_t revision,
                                      const std::vector<std::string>& view);

comments::Settings settings_at(Store& store, std::uint64_t revision);

// Throws kInvalid if these changes bring settings that make no sense, since a rule that
// is silently skipped protects nothing.
void check_rule_files(Store& store, const std::vector<Change>& changes);

}  // namespace flr::server
