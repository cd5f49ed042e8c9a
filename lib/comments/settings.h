// What a collection says about its comments, in the .flrcomments file at its root.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "lib/content/attributes.h"
#include "lib/content/entry.h"

namespace flr::comments {

inline constexpr std::string_view kSettingsFile = ".flrcomments";

// Of that file, and of a .flrattributes.
inline constexpr std::uint64_t kMaxSettingsBytes = 256 << 10;

using Tags = std::set<std::string, std::less<>>;  // In upper case.

struct Settings {
  Tags tags = {"BUG", "FIXME", "HACK", "QUESTION", "TODO", "XXX"};
  // What `flr check` fails on when a change brings it: "STALE", "PLANNED", "UNOWNED", or tags.
  Tags forbidden = {"STALE"};
  Attributes attributes;

  // Takes in .flrcomments or a .flrattributes, and passes over any other file. Skips the lines
  // that make no sense, and says what is wrong with the first of them.
  std::optional<std::string> add_file(std::string_view path, std::string_view text);

  // Whether the file at this path is worth scanning, and not left out.
  [[nodiscard]] bool covers(std::string_view path) const;
};

// Whether a file that the settings cover is small enough. Without an extension, most are programs.
bool is_worth_scanning(std::string_view path, const Entry& file);

// Whether Settings::add_file() has a use for the file.
bool holds_settings(std::string_view path);

}  // namespace flr::comments
