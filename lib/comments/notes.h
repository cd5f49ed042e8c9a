// Notes: comment lines that start with a tag such as TODO.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "lib/comments/settings.h"
#include "lib/comments/source.h"

namespace flr::comments {

// "12.3" is the third note that revision 12 opened. So an index that is rebuilt gives the same ids.
struct NoteId {
  std::uint64_t revision = 0;
  std::uint64_t ordinal = 0;

  [[nodiscard]] std::string text() const;
  static std::optional<NoteId> parse(std::string_view text);
  auto operator<=>(const NoteId&) const = default;
};

struct Note {
  NoteId id;  // Zero until a review gives it one.
  std::string path;
  std::size_t line = 0;
  std::string tag;
  std::string owner;
  std::string text;

  // What tells it from others, and finds it again after a change.
  std::string whole_text;       // With the lines that carry it on.
  std::string function;         // That it is in or above.
  std::size_t code_above = 0;   // Hashes of the nearest lines of code.
  std::size_t code_below = 0;   // That of its own line, if it follows code.
  std::size_t code_line = 0;    // Where the latter is.
  bool loses_its_code = false;  // In the change under review.
};

// In the order of their lines. A text is cut at 1,000 bytes.
std::vector<Note> find_notes(const Source& source, const std::string& path, const Tags& tags);

}  // namespace flr::comments
