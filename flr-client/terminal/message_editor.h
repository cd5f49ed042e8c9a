// Having the user write a commit message in their editor.
#pragma once

#include <filesystem>
#include <string>

namespace flr::client {

bool has_editor();

// Opens `file` in $FLR_EDITOR, $VISUAL or $EDITOR, with `notes` below a cut line, and returns what
// stands above that. The file stays, so a commit that fails can offer its message again.
// Throws if there is no editor, or the message is empty.
std::string edit_message(const std::filesystem::path& file, const std::string& draft,
                         const std::string& notes);

}  // namespace flr::client
