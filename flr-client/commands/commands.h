// The commands of flr. Each is in the file of its name, or of its group.
#pragma once

#include <vector>

#include "lib/cli/command.h"

namespace flr::client {

using cli::kJsonOption;
inline const cli::Option kRevisionOption{
    "revision", 'r', "REV", "a number, an id, a branch, a tag or a date; REV~1 is its parent"};

inline const cli::Option kRangeOption{"revision", 'r', "A[..B]",
                                      "what to compare; A...B starts at their merge base"};
inline const cli::Option kPathOption{"path", 0, "PATH", "only in or below this", true};
inline const cli::Option kTextOption{"message", 'm', "TEXT", "what to say"};
inline const cli::Option kUrlOption{"url", 0, "URL", "instead of this working copy's"};

cli::Command login_command();
cli::Command logout_command();
cli::Command list_command();
cli::Command create_command();
cli::Command checkout_command();
cli::Command status_command();
cli::Command add_command();
cli::Command rm_command();
cli::Command mv_command();
cli::Command revert_command();
cli::Command clean_command();
cli::Command grep_command();
cli::Command attributes_command();
cli::Command init_rules_command();
cli::Command diff_command();
cli::Command commit_command();
cli::Command update_command();
cli::Command resolve_command();
cli::Command log_command();
cli::Command show_command();
cli::Command cat_command();
cli::Command ls_command();
cli::Command view_command();
cli::Command blame_command();
cli::Command lock_command();
cli::Command unlock_command();
cli::Command locks_command();
cli::Command branch_command();
cli::Command switch_command();
cli::Command tag_command();
cli::Command merge_command();
cli::Command cherry_pick_command();
cli::Command backout_command();
cli::Command ui_command();
cli::Command undo_command();
cli::Command shelve_command();
cli::Command unshelve_command();
cli::Command shelves_command();
cli::Command todo_command();
cli::Command planned_command();
cli::Command stale_command();
cli::Command check_command();
cli::Command search_command();
cli::Command docs_command();
cli::Command import_command();
cli::Command export_command();
cli::Command watch_command();
cli::Command passwd_command();
cli::Command profile_command();

cli::Command trust_command();
cli::Command repair_command();
cli::Command purge_command();
cli::Command retain_command();
cli::Command relocate_command();
cli::Command rejoin_command();
cli::Command protect_command();
cli::Command report_command();
cli::Command inbox_command();
std::vector<cli::Command> bisect_commands();
std::vector<cli::Command> discuss_commands();
std::vector<cli::Command> review_commands();
std::vector<cli::Command> webhook_commands();
std::vector<cli::Command> access_commands();
std::vector<cli::Command> group_commands();
std::vector<cli::Command> collection_commands();
cli::Command invite_command();
std::vector<cli::Command> token_commands();

}  // namespace flr::client
