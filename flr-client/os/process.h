// The environment, and the user's own programs: the editor and the pager.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>

namespace flr::client {

// Nothing if it is unset or empty.
std::optional<std::string> environment(const char* name);

// Where this user's logins are kept.
std::filesystem::path settings_folder();

// Runs `editor`, a shell command, on the file. The file's name never passes through the shell's
// parser. Returns whether the editor succeeded.
bool run_editor(const std::string& editor, const std::filesystem::path& file);

// Starts `pager`, a shell command. Null if that fails.
std::FILE* open_pager(const std::string& pager);
// Waits for the user to leave it.
void close_pager(std::FILE* pager);

bool is_terminal(std::FILE* stream);

}  // namespace flr::client
