// Notes: comment lines that start with a tag such as TODO.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "lib/comments/settings.h"
#include "lib/comments/source.h"

namespace flr::comments {

// "12.3" is the third note that revision 12 opened. A rebuilt index therefore gives the same ids.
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
  std::string owner;  // As written, so it may name several people. See owners_in().
  std::string text;   // All of its lines, joined by spaces.

  // The members below tell the note apart from others, and find it again after a change.
  std::string first_line;       // The part of `text` that is on the line of the tag.
  std::string function;         // The function that the note is in, or directly above.
  std::size_t code_above = 0;   // A hash of the nearest line of code above.
  std::size_t code_below = 0;   // The same for the line below, or its own line if it follows code.
  std::size_t code_line = 0;    // The number of the line that `code_below` is a hash of.
  bool loses_its_code = false;  // The change under review deletes the code that it is about.

  [[nodiscard]] bool has_wording_of(const Note& other) const {
    return tag == other.tag && owner == other.owner && text == other.text;
  }
};

// Returns the notes in the order of their lines. A note's text is cut off at 1,000 bytes.
std::vector<Note> find_notes(const Source& source, const std::string& path, const Tags& tags);

// Splits a note's owner into names: "@ana, Bob" gives "ana" and "Bob". Compare them folded().
std::vector<std::string> owners_in(std::string_view owner);

}  // namespace flr::comments
