// Parses and formats the small parts of git's fast-import format. The parsers return nullopt for
// malformed text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lib/content/entry.h"
#include "lib/content/revision.h"

namespace flr::git {

// Removes a path from the front of `rest`, and returns it. The path is either in C's quotes, or
// reaches to the end of `rest`. With `is_first_of_two`, an unquoted path ends at the first space.
std::optional<std::string> take_path(std::string_view& rest, bool is_first_of_two = false);
// Returns the path, in C's quotes if it needs them.
std::string format_path(std::string_view path);

// Parses "Name <email> 1700000000 +0100". The zone is kept as it is written, however odd.
std::optional<Signature> parse_signature(std::string_view text);
// Like parse_signature(), but also accepts a line that git would call malformed. A missing name or
// email is left empty, and a missing time is 0.
Signature mended_signature(std::string_view text);
std::string format_signature(const Signature& person);

std::optional<Mode> parse_mode(std::string_view text);

// Whether the text is a SHA-1 or SHA-256 in lower-case hex.
bool is_git_id(std::string_view text);
// Whether the text can be a field of a commit's header: at most 4 KiB, with no line feed or NUL.
bool is_one_field(std::string_view text);

// Returns the most similar name that `git check-ref-format --allow-onelevel` accepts.
std::string usable_ref_name(std::string_view name);
bool is_ref_name(std::string_view name);

}  // namespace flr::git
