#include "lib/comments/notes.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "lib/base/text.h"

namespace flr::comments {
namespace {

constexpr std::size_t kMaxNoteBytes = 1000;

// Cuts the text to kMaxNoteBytes, without splitting a UTF-8 character.
std::string truncated(std::string_view text) {
  std::size_t length = std::min(text.size(), kMaxNoteBytes);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) {
    --length;
  }
  return std::string(text.substr(0, length));
}

std::optional<Note> parse_note(std::string_view line, const Tags& tags) {
  line = undecorated(line);
  const bool is_command = line.starts_with('@') || line.starts_with('\\');
  line.remove_prefix(is_command ? 1 : 0);

  // Non-ASCII punctuation, such as a full-width colon, also ends the word.
  const auto is_letter = [&](char byte) {
    return is_name_byte(byte) && static_cast<unsigned char>(byte) < 0xe2;
  };
  const std::string_view word(line.begin(), std::ranges::find_if_not(line, is_letter));
  Note note{.tag = ascii_upper(word)};
  if (!tags.contains(note.tag)) {
    return std::nullopt;
  }
  line.remove_prefix(word.size());
  const std::size_t owner_end = line.starts_with('(') ? line.find(')') : std::string_view::npos;
  const bool has_owner = owner_end != std::string_view::npos;
  if (has_owner) {
    note.owner = truncated(trim(line.substr(1, owner_end - 1)));
    line.remove_prefix(owner_end + 1);
  }
  line = trim(line);
  const bool has_colon = line.starts_with(':') && !line.starts_with("::");
  if (word != note.tag && !is_command && !has_owner && !has_colon) {
    return std::nullopt;
  }
  note.text = truncated(trim(line.substr(has_colon ? 1 : 0)));
  return note;
}

// Returns the lines that continue a note. They end at a blank line, another note or a documentation
// command.
std::string continuation(std::span<const CommentLine> after, const Tags& tags) {
  std::string text;
  for (const CommentLine& line : after) {
    const std::string_view words = undecorated(line.text);
    if (words.empty() || words.starts_with('@') || text.size() > kMaxNoteBytes ||
        parse_note(words, tags)) {
      break;
    }
    text += ' ' + truncated(words);
  }
  return text;
}

// Hashes the line of token `i`. Only its tokens are hashed, so that white space does not count.
std::size_t line_hash(const TokenList& code, std::size_t i) {
  constexpr std::size_t kMaxTokens = 40;
  if (i >= code.size()) {
    return 0;
  }
  for (std::size_t back = 0; back < kMaxTokens && i > 0 && !code.starts_line(i); ++back) {
    --i;
  }
  std::size_t hash = 0;
  for (std::size_t count = 0; count < kMaxTokens && (count == 0 || !code.starts_line(i));
       ++count, ++i) {
    hash = hash * 31 + std::hash<std::string_view>()(code[i].substr(0, kMaxNoteBytes));
  }
  return hash;
}

void add_surroundings(const Source& source, const Comment& comment, Note& note) {
  const TokenList& code = source.code();
  const std::size_t below = comment.next_token - (comment.follows_code ? 1 : 0);
  note.function = comment.function != nullptr ? truncated(comment.function->name) : "";
  note.code_above = line_hash(code, comment.next_token - 1);
  note.code_below = line_hash(code, below);
  note.code_line = below < code.size() ? source.line_of(code.offset(below)) : 0;
}

}  // namespace

std::string NoteId::text() const {
  return fmt::format("{}.{}", revision, ordinal);
}

std::optional<NoteId> NoteId::parse(std::string_view text) {
  const auto parts = split(text, '.');
  if (parts.size() != 2 || !parse_number(parts[0]) || !parse_number(parts[1])) {
    return std::nullopt;
  }
  return NoteId{*parse_number(parts[0]), *parse_number(parts[1])};
}

std::vector<Note> find_notes(const Source& source, const std::string& path, const Tags& tags) {
  std::vector<Note> notes;
  for (const Comment& comment : source.comments) {
    for (auto line = comment.lines.begin(); line != comment.lines.end(); ++line) {
      if (std::optional<Note> note = parse_note(line->text, tags)) {
        note->path = path;
        note->line = line->number;
        note->whole_text = note->text + continuation({line + 1, comment.lines.end()}, tags);
        add_surroundings(source, comment, *note);
        notes.push_back(std::move(*note));
      }
    }
  }
  return notes;
}

}  // namespace flr::comments
