// The commands of flr. Each is in the file of its name.
#pragma once

#include "lib/cli/command.h"

namespace flr::client {

using cli::kJsonOption;
inline const cli::Option kRevisionOption{"revision", 'r', "REV",
                                         "a number, the start of an id, a branch or a tag"};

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
cli::Command diff_command();
cli::Command commit_command();
cli::Command update_command();
cli::Command resolve_command();
cli::Command log_command();
cli::Command show_command();
cli::Command cat_command();
cli::Command ls_command();

}  // namespace flr::client
