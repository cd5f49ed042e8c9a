// Asking the user. Nothing here prompts without a terminal.
#pragma once

#include <string>

namespace flr::cli {

bool can_prompt();

// One line, without its end. The question goes to standard error. Needs can_prompt().
std::string ask(const std::string& question);

// Reads the first line of standard input if `from_stdin`. Otherwise it asks on the terminal without
// showing what is typed, and twice if `is_new`. Throws kUsage if there is no terminal.
std::string read_password(bool from_stdin, bool is_new);

}  // namespace flr::cli
