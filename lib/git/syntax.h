// The small parts of git's fast-import format, both ways. Nothing means malformed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lib/content/entry.h"
#include "lib/content/revision.h"

namespace flr::git {

// Takes a path off the front of `rest`: a C-quoted one, or else up to a space if `is_first_of_two`,
// or else all of it.
std::optional<std::string> take_path(std::string_view& rest, bool is_first_of_two = false);
// Quoted where it has to be.
std::string format_path(std::string_view path);

// "Name <email> 1700000000 +0100". The zone stays as it is written, however odd.
std::optional<Signature> parse_signature(std::string_view text);
// The same for a line that git would call malformed. What it lacks is empty, or else 0.
Signature mended_signature(std::string_view text);
std::string format_signature(const Signature& person);

std::optional<Mode> parse_mode(std::string_view text);

// A SHA-1 or SHA-256 in lower-case hex.
bool is_git_id(std::string_view text);
// Short, and without a line feed or NUL.
bool is_one_field(std::string_view text);

// The nearest name that `git check-ref-format --allow-onelevel` accepts.
std::string usable_ref_name(std::string_view name);
bool is_ref_name(std::string_view name);

}  // namespace flr::git
