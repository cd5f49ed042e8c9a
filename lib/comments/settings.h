// A collection's settings for comments, from the .flrcomments file at its root.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "lib/content/attributes.h"
#include "lib/content/entry.h"

namespace flr::comments {

inline constexpr std::string_view kSettingsFile = ".flrcomments";

// The largest .flrcomments or .flrattributes that is read.
inline constexpr std::uint64_t kMaxSettingsBytes = 256 << 10;

using Tags = std::set<std::string, std::less<>>;  // In upper case.

struct Settings {
  Tags tags = {"BUG", "FIXME", "HACK", "QUESTION", "TODO", "XXX"};
  // `flr check` fails if a change adds one of these: "STALE", "PLANNED", "UNOWNED", or a tag.
  Tags forbidden = {"STALE"};
  Attributes attributes;

  // Applies a .flrcomments or .flrattributes file, and ignores any other. Malformed lines are
  // skipped. Returns what is wrong with the first of those, or nullopt if there is none.
  std::optional<std::string> add_file(std::string_view path, std::string_view text);

  // Whether the file at this path could be source code, and no attribute excludes it.
  [[nodiscard]] bool covers(std::string_view path) const;
};

// Whether a file that the settings cover is small enough to scan. The limit is lower for a file
// without an extension, because most large ones are compiled programs.
bool is_worth_scanning(std::string_view path, const Entry& file);

// Whether Settings::add_file() has a use for the file.
bool holds_settings(std::string_view path);

}  // namespace flr::comments
