// Asking the user. Nothing here prompts without a terminal.
#pragma once

#include <string>

namespace flr::cli {

bool can_prompt();

// One line, without its end. The question goes to standard error. Needs can_prompt().
std::string ask(const std::string& question);

// The first line of standard input with `from_stdin`, or else typed unseen: twice if `is_new`.
// Throws kUsage if there is neither that nor a terminal.
std::string read_password(bool from_stdin, bool is_new);

}  // namespace flr::cli
