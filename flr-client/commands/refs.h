// What `flr branch` and `flr tag` share.
#pragma once

#include "flr-client/operations/refs.h"
#include "lib/cli/command.h"

namespace flr::client {

// Lists without a name; with one, creates or deletes.
int run_ref_command(const cli::Arguments& arguments, operations::RefKind kind);

}  // namespace flr::client
